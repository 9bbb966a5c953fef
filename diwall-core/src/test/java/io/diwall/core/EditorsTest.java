package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Widgets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Editors take exactly the text that they are given, and give all of theirs. */
class EditorsTest extends BrowserTest {
  private static final String YAML =
      "jobs:\n  build:\n    - run: echo \"(a\" [b\n\n\t- {c\nname: d";
  private static final String LONG =
      "Array.from({length: 400}, (_, i) => `job${i}:\\n    tries: ${i}`).join('\\n')";

  private String monaco(String value) {
    String folder = "monaco-editor/min/vs/";
    Widgets.serve(site, folder + "editor/editor.main.js");
    Widgets.serve(site, folder + "editor/editor.main.css");
    return Widgets.load(site, folder + "loader.js")
        + """
        <div id=pane style='height:200px'></div><script>require.config({paths: {vs: '/npm/monaco-editor/min/vs'}});
        require(['vs/editor/editor.main'], () => window.view = monaco.editor.create(pane, {value: %s, autoIndent: 'full'}))</script>
        """
            .formatted(value);
  }

  private static Target editor(Session session) {
    perform(session, Action.waitFor(role("textbox")));
    return mark(
        session.observe().marks().stream()
            .filter(mark -> mark.role().equals("textbox"))
            .findFirst()
            .orElseThrow()
            .number());
  }

  private static void assertReadsWhole(Session session, Target editor) {
    assertThat(session.perform(Action.read(editor)).orThrow().value().orElseThrow())
        .isEqualTo(
            IntStream.range(0, 400)
                .mapToObj(i -> "job" + i + ":\n    tries: " + i)
                .collect(Collectors.joining("\n")));
    assertThat(session.observe(View.of(editor).withoutImage()).text())
        .contains("\"job200:\"\n\"    tries: 200\"\n");
  }

  @Test
  void anEditorWithAFieldOutOfSightIsReadWholeAndFilledExactly() {
    try (Session session = openQuickly(monaco(LONG))) {
      Target editor = editor(session);
      assertThat(session.observe().text()).doesNotContain("job200");
      assertReadsWhole(session, editor);

      perform(
          session, Action.fill(label("Editor content"), YAML), Action.expectValue(editor, YAML));
      assertThat(script(session, "view.getValue()")).isEqualTo(YAML);

      script(session, "view.updateOptions({readOnly: true}), 1");
      Failure refused =
          failureOf(session.perform(Action.fill(editor, "jobs:\n  test:")), ErrorCodes.NO_EFFECT);
      assertThat(refused.expected()).isEqualTo("line 2 to be \"  test:\"");
      assertThat(refused.found()).isEqualTo("\"  build:\"");
    }
  }

  private String codeMirror(String value) {
    String imports =
        Map.of(
                "@codemirror/view",
                "dist/index.js",
                "@codemirror/state",
                "dist/index.js",
                "style-mod",
                "src/style-mod.js",
                "w3c-keyname",
                "index.js",
                "crelt",
                "index.js",
                "@marijn/find-cluster-break",
                "src/index.js")
            .entrySet()
            .stream()
            .map(
                module ->
                    "\"%s\": \"%s\""
                        .formatted(
                            module.getKey(),
                            Widgets.serve(site, module.getKey() + "/" + module.getValue())))
            .collect(Collectors.joining(","));
    return """
    <div id=pane style='height:200px;overflow:auto'></div><script type=importmap>{"imports": {%s}}</script>
    <script type=module>import {EditorView} from '@codemirror/view'; window.view = new EditorView({doc: %s, parent: pane})</script>
    """
        .formatted(imports, value);
  }

  @Test
  void anEditableThatDrawsOnlyTheLinesInViewIsReadWholeAndFilledExactly() {
    try (Session session = openQuickly(codeMirror(LONG))) {
      Target editor = editor(session);
      assertReadsWhole(session, editor);
      perform(session, Action.fill(editor, YAML));

      assertThat(script(session, "view.state.doc.toString()")).isEqualTo(YAML);
    }
  }

  @Test
  void theLinesThatAnEditorDoesNotDrawAreCleanedToo() {
    try (Session session =
        openQuickly(PASSWORD_FIELD + monaco(LONG + " + '\\nlast " + SECRET + " end'"))) {
      perform(
          session,
          Action.fillSecret(css("#pw"), "password"),
          Action.waitFor(label("Editor content")));

      assertThat(
              session.perform(Action.read(label("Editor content"))).orThrow().value().orElseThrow())
          .endsWith("last <secret_redige> end");
    }
  }

  /** Each row goes to the end of a secret, and tries another way to leave a piece of it. */
  @ParameterizedTest
  @CsvSource({
    "monaco, away Backspace",
    "codeMirror, away Backspace",
    "monaco, ArrowLeft ArrowLeft ArrowLeft Control+Shift+Home Delete",
    "monaco, blur Backspace",
    "monaco, Control+Backspace Control+z",
    "monaco, Control+Backspace Control+z Control+z",
    "monaco, ArrowLeft ArrowLeft ArrowLeft Control+Shift+Home Delete Control+z",
    "codeMirror, Backspace Control+z",
    "plain, Backspace Control+z",
    "plain, ArrowLeft ArrowLeft ArrowLeft Enter"
  })
  void noKeyLeavesAPieceOfASecretInAnEditor(String kind, String moves) {
    try (Model model = atTheEndOfASecret(kind)) {
      int editor = model.find("textbox");
      for (String move : moves.split(" ", -1)) {
        switch (move) {
          case "away" -> model.done("scroll", "{'mark':%d,'pixels':-20000}", editor);
          case "blur" -> model.click("Other");
          default -> model.call("press", "{'mark':%d,'key':'%s'}", editor, move);
        }
      }

      assertThat(wholeText(model, kind)).matches("(?s)\\s*|.*last (WHOLE)?");
      assertThat(model.heard()).contains("all of it was taken out");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"monaco", "codeMirror"})
  void keysStillEditFarFromASecret(String kind) {
    try (Model model = atTheEndOfASecret(kind)) {
      model.press("Control+Home");
      if (kind.equals("codeMirror")) {
        script(model.session(), "view.dispatch({selection: {anchor: 0}, scrollIntoView: true}), 1");
      }
      Stream.of("a", "Space", "b", "Backspace", "c").forEach(model::press);

      assertThat(wholeText(model, kind)).startsWith("a cjob0").endsWith("WHOLE");
    }
  }

  private Model atTheEndOfASecret(String kind) {
    String text = LONG + " + '\\nlast " + SECRET + "'";
    var model = new Model(Diwall.toolbox(runner()).options(QUICK).build());
    model.open(
        site.home(
            "<button>Other</button><script>const whole = '%s'</script>".formatted(SECRET)
                + switch (kind) {
                  case "monaco" -> monaco(text);
                  case "codeMirror" -> codeMirror(text);
                  default -> "<div id=pane contenteditable>last " + SECRET + "</div>";
                }));
    perform(model.session(), Action.waitFor(role("textbox")));
    model.done("observe", "{}");
    model.done("press", "{'mark':%d,'key':'Control+End'}", model.find("textbox"));
    if (kind.equals("codeMirror")) {
      // Its keys are in another package.
      script(
          model.session(),
          "view.dispatch({selection: {anchor: view.state.doc.length}, scrollIntoView: true}), 1");
    }
    perform(model.session(), Action.waitFor(text("last")));
    return model;
  }

  private static String wholeText(Model model, String kind) {
    String text =
        switch (kind) {
          case "monaco" -> "view.getValue()";
          case "codeMirror" -> "view.state.doc.toString()";
          default -> "pane.innerText";
        };
    return script(
        model.session(), text + ".replace(whole, 'WHOLE').replace(/(?<=^.{20}).+(?=.{30})/s, '')");
  }

  @Test
  void anEditorWithHiddenLinesGivesOnlyWhatItDraws() {
    try (Session session = openQuickly(monaco(LONG))) {
      Target editor = editor(session);
      StepResult step = session.perform(Action.read(editor).hiding(css(".view-line")));

      assertThat(effectsOf(step)).contains("only the lines that the editor draws");
      assertThat(step.value().orElseThrow()).doesNotContain("job", "tries");
    }
  }

  @Test
  void aRichEditorTakesParagraphsAndEmptyLines() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "quill/dist/quill.js", "quill/dist/quill.core.css")
                + "<div id=pane><h1>Old</h1></div><script>const quill = new"
                + " Quill(pane)</script>")) {
      String text = "Dear <b>all</b>,\n\n  1. one\nBye";
      perform(session, Action.fill(role("textbox"), text));

      assertThat(script(session, "quill.getText()")).isEqualTo(text + "\n");
      assertThat(read(session, "[contenteditable]")).isEqualTo(text);
      perform(session, Action.fill(role("textbox"), ""));
      assertThat(script(session, "quill.getLength()")).isEqualTo("1");
    }
  }

  @Test
  void anEditorThatAltersTheTextFailsTheStep() {
    try (Session session =
        openQuickly(
            "<div contenteditable style='white-space:pre' oninput=\"this.textContent ="
                + " this.innerText.replace(/^ +/gm, '')\">x</div>")) {
      Failure failure =
          failureOf(
              session.perform(Action.fill(role("textbox"), "a:\n  b: 1")), ErrorCodes.NO_EFFECT);

      assertThat(failure.expected() + " / " + failure.found())
          .isEqualTo("line 2 to be \"  b: 1\" / \"b: 1\"");
    }
  }

  @Test
  void aTerminalTakesKeysAndIsReadWithoutBeingSentAny() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "@xterm/xterm/lib/xterm.js", "@xterm/xterm/css/xterm.css")
                + """
                <div id=pane></div><script>const shell = new Terminal({rows: 5}); let sent = ''; shell.open(pane);
                shell.onData(data => { sent += data; shell.write(data == '\\r' ? '\\r\\n  two  files' : data) })</script>
                """)) {
      Target terminal = editor(session);
      perform(
          session,
          Action.click(terminal),
          Action.type("ls"),
          Action.press("Enter"),
          Action.waitFor(text("two files")));

      assertThat(session.observe().text()).contains("(terminal)\n\"ls\"\n\"  two  files\"");
      assertThat(session.perform(Action.read(terminal)).value()).hasValue("ls\n  two  files");
      failure(session, Action.fill(terminal, "rm"), ErrorCodes.ACTION_INVALID);
      assertThat(script(session, "sent")).isEqualTo("ls\r");
    }
  }

  @Test
  void codeBlocksAndTextAreasKeepTheirWhiteSpace() {
    try (Session session =
        openQuickly(
"""
<pre><b>if</b> <i>a</i>:
    <b>go</b>()

\tend</pre><textarea>x:
  - y</textarea>
""")) {
      assertThat(session.observe().text())
          .contains(
              """
              "if a:"
              "    go()"
              ""
              "\\tend"
              """,
              "= \"x:⏎  - y\"");
      assertThat(session.observe(View.of(css("textarea"))).text()).contains("= \"x:\"\n\"  - y\"");
      assertThat(read(session, "pre")).isEqualTo("if a:\n    go()\n\n\tend");
    }
  }
}
