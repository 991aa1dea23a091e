// The files inside folders that were dropped.
const MOST_FILES = 1000;
const NOT_THE_USERS = /^\.|^(__pycache__|node_modules|venv|site-packages)$/;

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const [reader, entries] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  // A reader gives a hundred at a time, and then none.
  while (true) {
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) return entries;
    entries.push(...more);
  }
}

/** Each file is named by its path, without the top folder if there is only one. @param {FileSystemEntry[]} dropped */
export async function filesIn(dropped) {
  const [waiting, files] = [[...dropped], /** @type {File[]} */ ([])];
  const top = dropped.length === 1 ? `${dropped[0].fullPath}/` : "/";
  for (const entry of waiting) {
    if (entry.isDirectory) {
      const inside = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      waiting.push(...inside.filter(({ name }) => !NOT_THE_USERS.test(name)));
    } else {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      files.push(new File([file], entry.fullPath.slice(top.length), { type: file.type }));
    }
    if (waiting.length > MOST_FILES)
      throw new Error(`That folder is past the limit of ${MOST_FILES} files. Drop a part of it.`);
  }
  if (!files.length) throw new Error("That folder is empty.");
  return files;
}
