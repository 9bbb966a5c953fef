package io.diwall.core.support;

import static java.util.Objects.requireNonNull;

import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks two approvers at once. The first answer counts, and the other is interrupted. One that
 * throws has not answered, so it leaves the question to the other.
 */
public record FirstAnswer(Approver one, Approver other) implements Approver {
  public static Approver of(@Nullable Approver earlier, Approver added) {
    return earlier == null ? added : new FirstAnswer(earlier, added);
  }

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public Answer answer(Request request) {
    List<Callable<Answer>> asking =
        Stream.of(one, other)
            .<Callable<Answer>>map(approver -> () -> requireNonNull(approver.answer(request)))
            .toList();
    ExecutorService threads =
        Executors.newCachedThreadPool(work -> Daemon.of("diwall-approver", work));
    try {
      return threads.invokeAny(asking);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Answer.no();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof DiwallException own
          ? own
          : new DiwallException(ErrorCodes.NOT_APPROVED, "no approver could ask");
    } finally {
      threads.shutdownNow();
    }
  }
}
