/** Reading from the API while what is wanted keeps changing. */
import { sleep } from "../analysis/fetching.js";
import { ApiError, api, isPassing } from "../common/api.js";

const RETRY_MS = 2000;
/** A dragged slider must not spend the caller's whole budget for reading. */
const REST_MS = 120;

/**
 * Has one request out at a time, and then asks only for the latest of what was wanted meanwhile.
 * @template Answer
 */
export class Asking {
  #wanted = "";
  #answered = "";
  #isBusy = false;
  #onAnswer;
  #onTrouble;

  /**
   * @param {(answer: Answer) => void} onAnswer
   * @param {(error: ApiError | null) => void} onTrouble Null once it is over.
   */
  constructor(onAnswer, onTrouble) {
    this.#onAnswer = onAnswer;
    this.#onTrouble = onTrouble;
  }

  /** @param {string} url Empty for nothing. */
  async want(url) {
    this.#wanted = url;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#wanted && this.#wanted !== this.#answered) await sleep(await this.#ask(this.#wanted));
    this.#isBusy = false;
  }

  /** @param {string} url Resolves to how long to rest. */
  async #ask(url) {
    try {
      const answer = await api("GET", url);
      this.#onTrouble(null);
      this.#onAnswer(answer);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#onTrouble(error);
      this.#answered = "";
      if (isPassing(error)) return RETRY_MS;
    }
    this.#answered = url;
    return REST_MS;
  }
}
