// Sends each file that arrives to the feature that it is for.
import { clearError } from "../messages.js";
import { bytesOf, openFile } from "../opening.js";
import { openBatch } from "../panels/batch.js";
import { takeOutput } from "../panels/check.js";
import { takeCode } from "../panels/code.js";

/** @param {File[]} files */
export async function dispatch(files) {
  const code = files.find(({ name }) => /\.py$/i.test(name));
  const others = files.filter((file) => file !== code);
  clearError();
  if (others.length > 1) await openBatch(others);
  else if (others.length && !(await takeOutput(others[0]))) await openFile(others[0]);
  if (code) await takeCode(await bytesOf(code));
}
