// A box for Python or maze text. CodeMirror is fetched on first use; where set-up could not install it, a textarea serves.

/**
 * @typedef {object} EditorOptions
 * @property {"python" | "maze"} language
 * @property {string} label
 * @property {(text: string) => void} onchange Called when the user has changed the text.
 *
 * @typedef {object} Editor
 * @property {(text: string, subject: unknown) => void} show Another subject has no history, so undo cannot bring in
 *   the text of the one before.
 * @property {(line?: number | null, column?: number | null) => void} mark Shows a place until the text changes. Both
 *   count from 1, columns in code points. Without a line it clears the mark.
 * @property {() => void} focus
 */

const FONT = "13px / 1.4 ui-monospace, Menlo, Consolas, monospace";
const LEAVING = "Esc, then Tab, leaves the editor";
const MAZE_SYMBOLS = /(?<wall>[#|+_\-─-▓■]+)|(?<start>S(?![a-z]))|(?<goal>[GE](?![a-z]))/g;

/** The maze's colours are made for filling cells. As text they need more contrast. @param {string} name */
const ink = (name) => `color-mix(in srgb, var(--${name}) 65%, var(--text))`;

const THEME = {
  "&": { height: "100%", border: "1px solid var(--line)", borderRadius: "8px", overflow: "hidden" },
  "&.cm-editor": { background: "var(--surface)", color: "var(--text)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { font: FONT },
  // iOS zooms the page in on any field with smaller text.
  "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" } },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--page)", color: "var(--quiet)", border: "0" },
  ".marked-line": { background: "var(--bad-ground)" },
  ".marked-symbol": { outline: "2px solid var(--bad)" },
  ".wall": { color: "var(--quiet)" },
  ".start": { background: "var(--start)", color: "white" },
  ".goal": { background: "var(--goal)", color: "white" },
};

/** @param {HTMLElement} host @param {EditorOptions} options @returns {Promise<Editor>} */
export async function createEditor(host, options) {
  const library = await loadLibrary(options.language).catch(console.warn);
  return library ? codeMirror(host, options, library) : plainBox(host, options);
}

/** @param {EditorOptions["language"]} language */
async function loadLibrary(language) {
  /** @param {string} name */
  const load = (name) => import(`../../vendor/editor/${name}.js`);
  /**
   * @type {[typeof import("@codemirror/state"), typeof import("@codemirror/view"), typeof import("@codemirror/commands"),
   *   typeof import("@codemirror/language"), typeof import("@lezer/highlight"), typeof import("@codemirror/lang-python")?]}
   */
  const [state, view, commands, syntax, { tags }, python] = await Promise.all([
    load("codemirror-state"),
    load("codemirror-view"),
    load("codemirror-commands"),
    load("codemirror-language"),
    load("lezer-highlight"),
    language === "python" ? load("codemirror-lang-python") : undefined,
  ]);
  return { ...state, ...view, ...commands, ...syntax, tags, pythonLanguage: python?.pythonLanguage };
}

/** @typedef {Awaited<ReturnType<typeof loadLibrary>>} Library */

/** @param {Library} cm @param {import("@codemirror/language").Language} language */
function pythonSupport(cm, language) {
  const { tags } = cm;
  const colours = cm.HighlightStyle.define([
    { tag: tags.keyword, color: "var(--accent)" },
    { tag: tags.string, color: ink("start") },
    { tag: [tags.number, tags.bool, tags.null], color: ink("goal") },
    { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
    { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], fontWeight: "bold" },
  ]);
  const hint = { position: "absolute", right: "16px", bottom: "0", padding: "0 4px", pointerEvents: "none" };
  const quiet = { background: "var(--surface)", color: "var(--quiet)", fontSize: "11px" };
  return [
    language,
    cm.syntaxHighlighting(colours),
    cm.indentUnit.of("    "),
    cm.indentOnInput(),
    cm.bracketMatching(),
    cm.keymap.of([cm.indentWithTab]),
    cm.EditorView.contentAttributes.of({ "aria-description": LEAVING }),
    matchMedia("(pointer: coarse)").matches
      ? []
      : cm.EditorView.theme({ "&.cm-focused::after": { content: `"${LEAVING}"`, ...hint, ...quiet } }),
  ];
}

/** @param {Library} cm */
function mazeSupport(cm) {
  const symbols = new cm.MatchDecorator({
    regexp: MAZE_SYMBOLS,
    decoration: ({ groups = {} }) => cm.Decoration.mark({ class: Object.keys(groups).find((kind) => groups[kind]) }),
  });
  const colouring = cm.ViewPlugin.define(
    (view) => ({
      marks: symbols.createDeco(view),
      update(update) {
        this.marks = symbols.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
  // Leading spaces are floor, so a new row must not inherit them.
  return [colouring, cm.keymap.of([{ key: "Enter", run: cm.insertNewline }])];
}

/** @param {HTMLElement} host @param {EditorOptions} options @param {Library} cm @returns {Editor} */
function codeMirror(host, { label, onchange }, cm) {
  const { Decoration, EditorView } = cm;
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const setMark = cm.StateEffect.define();
  const marked = cm.StateField.define({
    create: () => Decoration.none,
    update: (marks, { effects, docChanged }) =>
      effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : marks),
    provide: (field) => EditorView.decorations.from(field),
  });
  /** @type {unknown} */
  let shown;

  // Our policy forbids <style> elements. In a shadow root CodeMirror uses constructed sheets instead.
  const shell = document.createElement("div");
  shell.style.height = "100%";
  host.replaceChildren(shell);
  const view = new EditorView({ parent: shell.attachShadow({ mode: "open" }) });
  const extensions = [
    cm.pythonLanguage ? pythonSupport(cm, cm.pythonLanguage) : mazeSupport(cm),
    cm.lineNumbers(),
    cm.history(),
    cm.highlightSpecialChars(),
    cm.keymap.of([...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...cm.historyKeymap]),
    marked,
    EditorView.theme(THEME),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onchange(state.doc.toString())),
  ];

  return {
    show(text, subject) {
      const isShown = subject === shown && view.state.toText(text).eq(view.state.doc);
      if (!isShown) view.setState(cm.EditorState.create({ doc: text, extensions }));
      shown = subject;
    },
    mark(line, column) {
      if (!line) return view.dispatch({ effects: setMark.of(Decoration.none) });
      const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      const [anchor, end] = spanOf(text, column).map((offset) => from + offset);
      const marks = [Decoration.line({ class: "marked-line" }).range(from)];
      if (end > anchor) marks.push(Decoration.mark({ class: "marked-symbol" }).range(anchor, end));
      view.dispatch({
        // The cursor goes there too, unless that would move it from under someone who is typing.
        selection: view.hasFocus ? undefined : { anchor },
        effects: [
          setMark.of(Decoration.set(marks)),
          ...(column ? [EditorView.scrollIntoView(anchor, { yMargin: 40, xMargin: 40 })] : []),
        ],
      });
      if (column) return;
      // The library would scroll the page too, and on a phone that takes a playback out of sight.
      const [{ top, bottom }, box] = [view.lineBlockAt(anchor), view.scrollDOM];
      box.scrollTop = Math.min(Math.max(box.scrollTop, bottom + 40 - box.clientHeight), top - 40);
    },
    focus: () => view.focus(),
  };
}

/** Where a column of a line begins and ends, in UTF-16 units. @param {string} line @param {number | null} [column] */
function spanOf(line, column) {
  const symbols = [...line];
  return column ? [column - 1, column].map((count) => symbols.slice(0, count).join("").length) : [0, 0];
}

/** @param {HTMLElement} host @param {EditorOptions} options @returns {Editor} */
function plainBox(host, { label, onchange }) {
  const box = Object.assign(document.createElement("textarea"), { wrap: "off", spellcheck: false });
  box.setAttribute("aria-label", label);
  box.oninput = () => onchange(box.value);
  box.style.cssText = `width: 100%; height: 100%; font: ${FONT}`;
  host.replaceChildren(box);
  return {
    show(text) {
      if (box.value !== text) box.value = text;
    },
    mark() {}, // The message beside the box names the line.
    focus: () => box.focus(),
  };
}
