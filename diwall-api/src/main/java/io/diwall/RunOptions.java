package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.internal.Checks;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Choices for one run or session. Immutable: each method returns new options. */
public final class RunOptions {
  /** Which captures a run takes besides those that its steps ask for. */
  public enum Captures {
    /** None. */
    NONE,
    /** The whole page at the end, or the viewport at a failure. */
    FINAL,
    /** Also the viewport after each step. The default. */
    EVERY_STEP
  }

  private Captures captures = Captures.EVERY_STEP;
  private boolean marks = true;
  private boolean tree = true;
  private boolean openedByAgent;
  private boolean afterLogin;
  private String tool = "java";
  private List<String> relaxations = List.of();
  private List<RequestPolicy> requestPolicies = List.of();
  private List<Approver> approvers = List.of();
  private @Nullable Duration captureInterval;
  private @Nullable Path finalCapture;
  private @Nullable Path saveLogin;
  private @Nullable Path resumeLogin;
  private boolean keepsLogins;
  private @Nullable Path checkpoint;
  private @Nullable Vault vault;
  private List<String> allowedOrigins = List.of();
  private @Nullable Path journal;
  private @Nullable Path outputDirectory;
  private @Nullable String baseUrl;
  private @Nullable String name;

  private RunOptions() {}

  /** Returns the defaults: every capture, the marks and the tree. */
  public static RunOptions defaults() {
    return new RunOptions();
  }

  /** Chooses which captures are taken. */
  public RunOptions captures(Captures captures) {
    return changed(copy -> copy.captures = requireNonNull(captures, "captures"));
  }

  /** Returns which captures are taken. */
  public Captures captures() {
    return captures;
  }

  /** Chooses whether a run ends with the list of marks and their capture. */
  public RunOptions marks(boolean wanted) {
    return changed(copy -> copy.marks = wanted);
  }

  /** Returns whether a run ends with marks. */
  public boolean marks() {
    return marks;
  }

  /** Chooses whether a run ends with the whole accessibility tree. */
  public RunOptions tree(boolean wanted) {
    return changed(copy -> copy.tree = wanted);
  }

  /** Returns whether a run ends with the tree. */
  public boolean tree() {
    return tree;
  }

  /** Names the program that makes the run, for the journal. The default is {@code java}. */
  public RunOptions tool(String name) {
    return changed(copy -> copy.tool = Checks.notBlank(name, "tool name"));
  }

  /** Returns the name of the program that makes the run. */
  public String tool() {
    return tool;
  }

  /** Puts on record, in the result and the journal, a guarantee that the caller itself relaxes. */
  public RunOptions recordRelaxation(String name) {
    Checks.notBlank(name, "relaxation");
    return changed(
        copy -> copy.relaxations = Stream.concat(relaxations.stream(), Stream.of(name)).toList());
  }

  /**
   * Says that a model chose the first address, so that the rules for a model apply to opening it. A
   * {@link Toolbox} does this by itself.
   */
  public RunOptions openedByAgent() {
    return changed(copy -> copy.openedByAgent = true);
  }

  /** Returns whether a model chose the first address. */
  public boolean isOpenedByAgent() {
    return openedByAgent;
  }

  /**
   * Says that the model was logged in during an earlier session, and still knows what it read
   * there. This session then counts as logged in from its first address on. A {@link Toolbox} does
   * this by itself.
   */
  public RunOptions afterLogin() {
    return changed(copy -> copy.afterLogin = true);
  }

  /** Returns whether the model was logged in during an earlier session. */
  public boolean isAfterLogin() {
    return afterLogin;
  }

  /** Returns what the caller relaxes. */
  public List<String> relaxations() {
    return relaxations;
  }

  /** Adds a policy for this run alone. The strictest answer wins, the runner's included. */
  public RunOptions addRequestPolicy(RequestPolicy policy) {
    requireNonNull(policy, "policy");
    return changed(
        copy ->
            copy.requestPolicies =
                Stream.concat(requestPolicies.stream(), Stream.of(policy)).toList());
  }

  /** Returns this run's own policies. */
  public List<RequestPolicy> requestPolicies() {
    return requestPolicies;
  }

  /** Adds an approver for this run. The runner's are asked too, and the first answer counts. */
  public RunOptions addApprover(Approver approver) {
    requireNonNull(approver, "approver");
    return changed(
        copy -> copy.approvers = Stream.concat(approvers.stream(), Stream.of(approver)).toList());
  }

  /** Returns this run's own approvers. */
  public List<Approver> approvers() {
    return approvers;
  }

  /** Applies {@link Action#capturingEvery} to every pause and wait that has no interval. */
  public RunOptions captureInterval(Duration interval) {
    return changed(copy -> copy.captureInterval = Checks.positive(interval, "interval"));
  }

  /** Returns the interval between captures during pauses and waits. */
  public Optional<Duration> captureInterval() {
    return Optional.ofNullable(captureInterval);
  }

  /** Also writes the final capture to this file. */
  public RunOptions finalCapture(Path file) {
    return changed(copy -> copy.finalCapture = file.toAbsolutePath());
  }

  /** Returns where else the final capture goes. */
  public Optional<Path> finalCapture() {
    return Optional.ofNullable(finalCapture);
  }

  /**
   * Saves cookies and storage at the end, even after a failed step. The file is a credential: it is
   * encrypted if the runner has a vault file, and otherwise owner-only and flagged in the result.
   */
  public RunOptions saveLogin(Path file) {
    return changed(copy -> copy.saveLogin = file.toAbsolutePath());
  }

  /** Returns where the login is saved. */
  public Optional<Path> saveLogin() {
    return Optional.ofNullable(saveLogin);
  }

  /** Starts with a saved login. Its secrets are guarded as if they had just been typed. */
  public RunOptions resumeLogin(Path file) {
    return changed(copy -> copy.resumeLogin = file.toAbsolutePath());
  }

  /**
   * Starts with the logins that earlier runs have kept, and keeps each login as it changes. They
   * are sealed under the vault's key.
   */
  public RunOptions keepLogins() {
    return changed(copy -> copy.keepsLogins = true);
  }

  /** Returns whether logins are kept. */
  public boolean keepsLogins() {
    return keepsLogins;
  }

  /** Returns the login to start with. */
  public Optional<Path> resumeLogin() {
    return Optional.ofNullable(resumeLogin);
  }

  /**
   * Records progress in this file, so that running the scenario again after a failure, a cap or a
   * kill goes on after the last finished step. The file is deleted when the scenario completes.
   */
  public RunOptions checkpoint(Path file) {
    return changed(copy -> copy.checkpoint = file.toAbsolutePath());
  }

  /** Returns the checkpoint file. */
  public Optional<Path> checkpoint() {
    return Optional.ofNullable(checkpoint);
  }

  /** Takes this run's secrets from this vault alone. The run does not close it. */
  public RunOptions vault(Vault vault) {
    return changed(copy -> copy.vault = requireNonNull(vault, "vault"));
  }

  /** Returns the vault that takes the place of the runner's. */
  public Optional<Vault> vault() {
    return Optional.ofNullable(vault);
  }

  /** Confines this run to those of these origins that its runner allows too. */
  public RunOptions allowOrigins(String... origins) {
    Checks.atLeast(1, origins.length, "number of origins");
    return changed(
        copy ->
            copy.allowedOrigins =
                Stream.concat(allowedOrigins.stream(), Stream.of(origins).map(Urls::originPattern))
                    .toList());
  }

  /** Returns this run's own allow-list, which is empty if it has none. */
  public List<String> allowedOrigins() {
    return allowedOrigins;
  }

  /** Puts this run in a journal of its own. */
  public RunOptions journal(Path file) {
    return changed(copy -> copy.journal = file.toAbsolutePath());
  }

  /** Returns the journal that takes the place of the runner's. */
  public Optional<Path> journal() {
    return Optional.ofNullable(journal);
  }

  /** Makes this run's folder here. So is its journal, unless one is named. */
  public RunOptions outputDirectory(Path directory) {
    return changed(copy -> copy.outputDirectory = directory.toAbsolutePath());
  }

  /** Returns the output folder that takes the place of the runner's. */
  public Optional<Path> outputDirectory() {
    return Optional.ofNullable(outputDirectory);
  }

  /** Sets the URL that a path such as {@code /me} is appended to. */
  public RunOptions baseUrl(String url) {
    return changed(copy -> copy.baseUrl = Urls.requireWeb(url));
  }

  /** Returns the base URL that takes the place of the runner's. */
  public Optional<String> baseUrl() {
    return Optional.ofNullable(baseUrl);
  }

  /** Names this run, as a test's name does, in its report and the journal. */
  public RunOptions named(String name) {
    return changed(copy -> copy.name = Checks.notBlank(name, "name"));
  }

  /** Returns this run's name. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  private RunOptions changed(Consumer<RunOptions> change) {
    var copy = new RunOptions();
    copy.captures = captures;
    copy.marks = marks;
    copy.tree = tree;
    copy.tool = tool;
    copy.relaxations = relaxations;
    copy.openedByAgent = openedByAgent;
    copy.afterLogin = afterLogin;
    copy.requestPolicies = requestPolicies;
    copy.approvers = approvers;
    copy.captureInterval = captureInterval;
    copy.finalCapture = finalCapture;
    copy.saveLogin = saveLogin;
    copy.resumeLogin = resumeLogin;
    copy.keepsLogins = keepsLogins;
    copy.checkpoint = checkpoint;
    copy.vault = vault;
    copy.allowedOrigins = allowedOrigins;
    copy.journal = journal;
    copy.outputDirectory = outputDirectory;
    copy.baseUrl = baseUrl;
    copy.name = name;

    change.accept(copy);
    return copy;
  }

  @Override
  public String toString() {
    return "RunOptions[captures="
        + captures
        + ", marks="
        + marks
        + ", tree="
        + tree
        + (resumeLogin == null ? "" : ", resumeLogin=" + resumeLogin)
        + (saveLogin == null ? "" : ", saveLogin=" + saveLogin)
        + (checkpoint == null ? "" : ", checkpoint=" + checkpoint)
        + "]";
  }
}
