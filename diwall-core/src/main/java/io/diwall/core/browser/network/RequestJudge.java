package io.diwall.core.browser.network;

import io.diwall.core.text.RawRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a context's requests. Any thread may ask it. */
public interface RequestJudge {

  /** What a request is for. */
  enum Purpose {
    /** The document of a known tab. */
    PAGE,
    /** The document of a frame, or of a tab that is just opening. */
    FRAME,
    /** A script's request or socket, whose answer it can read. */
    CALL,
    BEACON,
    /** An image, a script, a report and the like. */
    RESOURCE
  }

  /**
   * What becomes of one request.
   *
   * @param passes the request is held until this completes
   * @param onAnswer takes the HTTP status, or 0 for none; null if nobody cares
   */
  record Ruling(CompletableFuture<Boolean> passes, @Nullable IntConsumer onAnswer) {
    void answered(int status) {
      if (onAnswer != null) {
        onAnswer.accept(status);
      }
    }
  }

  /** Whether it may refuse a request, so that none must get round it. */
  boolean enforces();

  /** Runs {@code action} whenever it has a new reason to see reads too, which may be at once. */
  void whenReadsMatter(Runnable action);

  /** Whether a secret is in use that requests to an origin must be searched for. */
  boolean searchesRequestsTo(String origin);

  Ruling judge(RawRequest request, Purpose purpose);

  /** Puts on record a request that has left already. */
  Ruling witness(RawRequest request, Purpose purpose);

  /** For a request that the allow-list stops further on. Returns whether it may get that far. */
  boolean outsideAllowList(RawRequest request, Purpose purpose);

  /** For what the browser set out to send by itself, and was not let. */
  void stopped(RawRequest request);

  /** Looks for secrets in what has become known of a request that is already on record. */
  void searchForSecrets(RawRequest request);

  /** Puts the waiting questions. Only the thread that drives the run calls this. */
  void attend(BooleanSupplier browserLost);

  /** Refuses what is held, and holds nothing more. */
  void close();
}
