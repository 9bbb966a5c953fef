package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Session;
import io.diwall.Toolbox;

/** Calls a toolbox as a model does, and keeps all that it was told. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
public final class Model implements AutoCloseable {
  private final Toolbox toolbox;
  private final StringBuilder heard = new StringBuilder();
  private String page = "";

  public Model(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  public String open(String url) {
    return done("open", "{'url':'%s'}", url);
  }

  public String done(String tool, String arguments, Object... values) {
    Toolbox.Reply reply = call(tool, arguments, values);
    assertThat(reply.isError()).as(reply.text()).isFalse();
    return reply.text();
  }

  public String failed(String tool, String arguments, Object... values) {
    Toolbox.Reply reply = call(tool, arguments, values);
    assertThat(reply.isError()).as(reply.text()).isTrue();
    return reply.text();
  }

  /** Single quotes stand for double ones. */
  public Toolbox.Reply call(String tool, String arguments, Object... values) {
    Toolbox.Reply reply = toolbox.call(tool, arguments.replace('\'', '"').formatted(values));
    heard.append(reply.text()).append('\n');
    page = reply.text().contains("Address: ") ? reply.text() : page;
    return reply;
  }

  public String click(String name) {
    return done("click", "{'mark':%d}", markOf(name));
  }

  public String press(String key) {
    return call("press", "{'key':'%s'}", key).text();
  }

  public String fillSecret(String field, String name, String as) {
    return done("fill_secret", "{'mark':%d,'name':'%s','as':'%s'}", markOf(field), name, as);
  }

  public int markOf(String name) {
    return Replies.mark(page, name);
  }

  /** The first mark of the last page that is followed by a match of the expression. */
  public int find(String expression) {
    return Replies.find(page, expression);
  }

  public String page() {
    return page;
  }

  public String heard() {
    return heard.toString();
  }

  public Session session() {
    return toolbox.session().orElseThrow();
  }

  @Override
  public void close() {
    toolbox.close();
  }
}
