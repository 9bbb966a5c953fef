package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Toolbox;
import io.diwall.View;
import io.diwall.core.config.Relaxations;
import io.diwall.core.tools.BrowserToolbox;
import io.diwall.core.tools.ToolCatalogue;
import io.diwall.internal.Checks;

/** Configures a {@link Toolbox}. What the browser may do is set on its runner. */
public final class ToolboxBuilder {
  private final Runner runner;
  private RunOptions options = RunOptions.defaults().tool("toolbox");
  private View view = View.viewport();
  private Toolbox.Replies replies = Toolbox.Replies.CHANGES;
  private boolean scripts;
  private boolean images;
  private boolean anyField;

  ToolboxBuilder(Runner runner) {
    this.runner = requireNonNull(runner, "runner");
  }

  /**
   * Adds the {@code evaluate} tool. A script can smuggle a secret past the guards, so results and
   * the journal say that it was on.
   */
  public ToolboxBuilder allowScripts() {
    scripts = true;
    return this;
  }

  /**
   * Lets the model type a secret into any field of its site, such as a comment box. Results and the
   * journal say so.
   */
  public ToolboxBuilder insecureAllowSecretsInAnyField() {
    anyField = true;
    return this;
  }

  /** Lets the model ask for the capture along with the text. Many chat models cannot take one. */
  public ToolboxBuilder allowImages() {
    images = true;
    return this;
  }

  /** Bounds each reply, to 2,000 characters at the least. The default is 8,000. */
  public ToolboxBuilder maxCharacters(int count) {
    view = view.maxCharacters(Checks.atLeast(2_000, count, "bound"));
    return this;
  }

  /** Sets how much of the page an acting tool returns. The default is what changed. */
  public ToolboxBuilder replies(Toolbox.Replies replies) {
    this.replies = requireNonNull(replies, "replies");
    return this;
  }

  /** Sets the options of the session, such as a login to resume. */
  public ToolboxBuilder options(RunOptions options) {
    this.options = requireNonNull(options, "options");
    return this;
  }

  /** Builds the toolbox. No browser starts until the model opens a page. */
  public Toolbox build() {
    RunOptions recorded = scripts ? options.recordRelaxation(Relaxations.SCRIPTS) : options;
    return new BrowserToolbox(
        runner,
        anyField ? recorded.recordRelaxation(Relaxations.SECRETS_IN_ANY_FIELD) : recorded,
        ToolCatalogue.tools(scripts, images, runner.hasConsole()),
        view.maxCharacters(),
        replies);
  }
}
