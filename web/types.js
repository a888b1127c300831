/** Turns the OpenAPI schema on standard input into the scripts' types. `make types` runs it. */
import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = readFileSync(0, "utf8").replaceAll("#/components/schemas/", "#/definitions/");
const definitions = JSON.parse(schema).components.schemas;
const options = { unreachableDefinitions: true, additionalProperties: false };
console.log(await compile({ type: "object", definitions }, "Shapes", options));
