package io.diwall.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A fenced block of Java: imports, then either statements or the members of a class. */
record JavaBlock(String page, long firstLine, String code) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^ *```java *\\R(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import [\\w .*]+;");
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, UTF_8);

  static List<JavaBlock> in(String page, String markdown) {
    return FENCE
        .matcher(markdown)
        .results()
        .map(block -> new JavaBlock(page, lineAt(markdown, block.start(1)), block.group(1)))
        .toList();
  }

  /** Returns the compiler's errors, each with its line in the page. */
  List<String> errors() throws IOException {
    String body = IMPORT.matcher(code).replaceAll("");
    String statements = "void statements() throws Exception { " + body + "}";
    return errors(errors(statements, false).isEmpty() ? statements : body, true);
  }

  private List<String> errors(String members, boolean checkTypes) throws IOException {
    String frame;
    try (InputStream in = JavaBlock.class.getResourceAsStream("Block.java.txt")) {
      frame = new String(in.readAllBytes(), UTF_8);
    }
    frame =
        frame.replace(
            "/*IMPORTS*/",
            IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining()));
    long start = lineAt(frame, frame.indexOf("/*BLOCK*/"));

    var found = new DiagnosticCollector<JavaFileObject>();
    List<JavaFileObject> sources = List.of(source(frame.replace("/*BLOCK*/", members)));
    var task = (JavacTask) JAVAC.getTask(null, FILES, found, List.of("-proc:none"), null, sources);
    task.parse();
    if (checkTypes && found.getDiagnostics().isEmpty()) {
      task.analyze();
    }
    return found.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .map(
            error ->
                "%s:%d: %s"
                    .formatted(
                        page,
                        firstLine + Math.max(0, error.getLineNumber() - start),
                        error.getMessage(Locale.ROOT)))
        .toList();
  }

  private static long lineAt(String text, int index) {
    return 1 + text.substring(0, index).chars().filter(c -> c == '\n').count();
  }

  private static JavaFileObject source(String text) {
    return new SimpleJavaFileObject(URI.create("memory:/Block.java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }
}
