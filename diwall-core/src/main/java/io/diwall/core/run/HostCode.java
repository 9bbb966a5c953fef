package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.ActionHook;
import io.diwall.Approver;
import io.diwall.CredentialBroker;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Masker;
import io.diwall.RequestPolicy;
import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.Sanitiser;
import io.diwall.Vault;
import io.diwall.VisionModel;
import io.diwall.WritableVault;
import io.diwall.core.config.Settings;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.rules.Rules;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.FirstAnswer;
import io.diwall.core.vault.VaultSource;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands between one run and the host's objects: logs what they throw, and bounds a slow vault. */
record HostCode(OperatorLog log, Supplier<Deadline> deadline) {
  private static final Executor VAULT_THREADS =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task, "diwall-vault");
            thread.setDaemon(true);
            return thread;
          });

  /** The runner's settings as they hold for one run, but for its allow-list. */
  Settings settingsFor(Settings runner, RunOptions options, Optional<WatchedSession> console) {
    Settings.Guards guards = runner.guards();
    Settings.Steps steps = runner.steps();
    Settings.Requests requests = runner.requests().with(options.requestPolicies());
    Vault vault = options.vault().orElse(guards.vault());
    Approver approver =
        Stream.concat(Stream.ofNullable(requests.approver()), options.approvers().stream())
            .reduce(FirstAnswer::of)
            .map(all -> watched(Approver.class, all))
            .orElse(null);
    return new Settings(
        runner.browser().guardedIf(vault != null || requests.enforces() || console.isPresent()),
        runner.pool(),
        new Settings.Guards(
            vault != null && VaultSource.isHosts(vault) ? bounded(vault) : vault,
            watched(CredentialBroker.class, guards.brokers()),
            watched(Masker.class, guards.maskers()),
            watched(Sanitiser.class, guards.sanitisers()),
            guards.hiddenTargets(),
            guards.hiddenRegions(),
            guards.sensitiveWords(),
            guards.exemptFields(),
            guards.valueFilter()),
        new Settings.Steps(
            steps.timeout(),
            steps.captureTimeout(),
            steps.scripts(),
            steps.uploadFolders(),
            steps.vision() == null ? null : watched(VisionModel.class, steps.vision()),
            steps.ntfyServer(),
            watched(ActionHook.class, steps.hooks()),
            watched(RunListener.class, steps.listeners()),
            options.baseUrl().<Supplier<String>>map(url -> () -> url).orElse(steps.baseUrl()),
            steps.console()),
        new Settings.Requests(
            watched(RequestPolicy.class, requests.policies()),
            console.map(session -> FirstAnswer.of(approver, session.approver())).orElse(approver),
            requests.approvalTimeout(),
            requests.confineSecrets(),
            requests.secretOrigins(),
            Stream.concat(
                    requests.namedSites().stream(),
                    requests.policies().stream().flatMap(Rules::allowedOrigins))
                .toList()),
        runner.caps(),
        runner.archive());
  }

  private <T> List<T> watched(Class<T> type, List<T> all) {
    return all.stream().map(each -> watched(type, each)).toList();
  }

  private <T> T watched(Class<T> type, T real) {
    return proxy(type, (self, method, arguments) -> call(type, real, method, arguments));
  }

  private @Nullable Object call(
      Class<?> type, Object real, Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      Throwable thrown = requireNonNull(e.getCause());
      // That is how an approver gives its reason for a refusal, so nothing has gone wrong.
      boolean refusal = type == Approver.class && thrown instanceof DiwallException;
      if (!refusal) {
        log.threw(type.getSimpleName(), thrown);
      }
      throw thrown;
    }
  }

  /** A store across a network cannot always be interrupted, so it is called on another thread. */
  private Vault bounded(Vault real) {
    Class<? extends Vault> type = real instanceof WritableVault ? WritableVault.class : Vault.class;
    return proxy(
        type,
        (self, method, arguments) -> {
          var task = new FutureTask<@Nullable Object>(() -> method.invoke(real, arguments));
          Deadline limit = deadline.get();
          VAULT_THREADS.execute(task);
          try {
            // A step that is out of time still gets its entries listed for the failure.
            return task.get(Math.max(limit.millisLeft(), 500), TimeUnit.MILLISECONDS);
          } catch (ExecutionException e) {
            throw vaultFault(requireNonNull(requireNonNull(e.getCause()).getCause()));
          } catch (TimeoutException e) {
            log.warn("the host's Vault did not answer within " + limit);
            throw new Fault(
                ErrorCodes.TIMEOUT,
                "the vault to answer within " + limit,
                "it was still busy",
                "Nothing was typed.");
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Fault(
                ErrorCodes.INTERRUPTED,
                "",
                "the calling thread was interrupted",
                "Nothing was typed.");
          } finally {
            task.cancel(true);
          }
        });
  }

  private Throwable vaultFault(Throwable thrown) {
    log.threw("Vault", thrown);
    return thrown instanceof DiwallException || thrown instanceof Error
        ? thrown
        : new Fault(
            ErrorCodes.SECRETS_ERROR,
            "the vault to answer",
            OperatorLog.classAndPlace(thrown),
            "Its message is withheld because it might quote a secret.");
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
