import { readFileSync } from "node:fs";

export const given = JSON.parse(readFileSync(0, "utf8"));

export const answer = (value) => console.log(JSON.stringify(value));
