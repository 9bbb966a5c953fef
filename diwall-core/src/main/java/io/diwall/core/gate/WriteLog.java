package io.diwall.core.gate;

import io.diwall.SentSecret;
import io.diwall.Write;
import io.diwall.core.guard.request.JudgedRequest;
import io.diwall.core.guard.request.RequestFields;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.result.RecordedWrite;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawRequest;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * A context's writes and sent secrets. Any thread adds them, raw; the thread that has the guards
 * cleans them once the page's secrets are known. However much a page sends, the log stays bounded,
 * and counts what it does not list.
 */
public final class WriteLog {
  /** Between two reports: how many writes to one address are listed, and how many in all. */
  private static final int MAX_ALIKE = 5;

  private static final int MAX_PENDING = 50;

  /** From this many on, each report lists only a few more. */
  private static final int MANY = 2_000;

  private static final int MAX_SECRETS = 100;
  private static final long MAX_WEIGHT = 2L * RawRequest.MAX_BODY;
  private static final RawText ANY = new RawText("*");

  /** Where a write's status goes when it comes, which may be after it was reported. */
  static final class Answer {
    volatile int status;
    volatile boolean over;

    void take(int httpStatus) {
      status = httpStatus;
      over = true;
    }
  }

  private record Key(
      @Nullable GatedStep step,
      RawText place,
      Write.Decision decision,
      String rule,
      boolean byOwner) {}

  private static final class Pending {
    final Key key;
    final RawText method;
    final RawText url;
    final Answer answer = new Answer();
    @Nullable JudgedRequest withFields;
    int count = 1;

    Pending(Key key, RawText method, RawText url) {
      this.key = key;
      this.method = method;
      this.url = url;
    }
  }

  private record Reported(RecordedWrite write, Answer answer) {}

  private record Sent(String name, RawText origin, Write.Decision decision) {}

  private record CleanSent(String name, String origin, Write.Decision decision)
      implements SentSecret {}

  private final TextGuard text;
  private final RequestFields fields;
  private final List<Pending> pending = new ArrayList<>();
  private final List<Reported> reported = new CopyOnWriteArrayList<>();
  private final Set<Sent> secrets = new CopyOnWriteArraySet<>();
  private long weight;
  private int givenToSteps;

  WriteLog(TextGuard text, RequestFields fields) {
    this.text = text;
    this.fields = fields;
  }

  synchronized Answer add(
      JudgedRequest request, @Nullable GatedStep step, Write.Decision decision, String rule) {
    boolean byOwner = step != null && step.isOwnersTurn();
    var key = new Key(step, request.place(), decision, rule, byOwner);
    // How often a page reports while a secret is typed would tell its length.
    boolean secret = step != null && step.showedPieces();
    boolean full = pending.size() >= (reported.size() < MANY ? MAX_PENDING : MAX_ALIKE);
    List<Pending> alike = pendingWith(key);
    if (alike.isEmpty() && full) {
      key = new Key(step, ANY, decision, "", byOwner);
      alike = pendingWith(key);
    }
    if (alike.size() >= (secret || full ? 1 : MAX_ALIKE)) {
      Pending last = alike.get(alike.size() - 1);
      if (!secret) {
        last.count++;
        last.withFields = null;
      }
      return last.answer;
    }
    var entry =
        full ? new Pending(key, ANY, ANY) : new Pending(key, request.method(), request.url());
    if (!full && weight < MAX_WEIGHT) {
      weight += request.weight();
      entry.withFields = request;
    }
    pending.add(entry);
    return entry.answer;
  }

  private List<Pending> pendingWith(Key key) {
    return pending.stream().filter(entry -> entry.key.equals(key)).toList();
  }

  void addSecrets(JudgedRequest request, Write.Decision decision) {
    for (String name : request.secrets()) {
      if (secrets.size() < MAX_SECRETS) {
        secrets.add(new Sent(name, request.origin(), decision));
      }
    }
  }

  /** Whether there are writes that have not been cleaned yet. */
  public synchronized boolean hasNews() {
    return !pending.isEmpty();
  }

  /** Every write so far, with the answers that have come. */
  public List<Write> all() {
    return from(0);
  }

  /** The writes that no step has reported yet. */
  public List<Write> takeForStep() {
    List<Write> news = from(givenToSteps);
    givenToSteps += news.size();
    return news;
  }

  /** The same, which the next step will still report. */
  public List<Write> sinceLastStep() {
    return from(givenToSteps);
  }

  public List<SentSecret> sentSecrets() {
    return secrets.stream()
        .<SentSecret>map(
            sent ->
                new CleanSent(
                    text.own(sent.name()).toString(),
                    text.url(sent.origin()).toString(),
                    sent.decision()))
        .distinct()
        .toList();
  }

  private List<Write> from(int first) {
    List<Pending> taken;
    synchronized (this) {
      taken = List.copyOf(pending);
      pending.clear();
      weight = 0;
    }
    reported.addAll(taken.stream().map(entry -> new Reported(clean(entry), entry.answer)).toList());
    return reported.stream()
        .skip(first)
        .<Write>map(entry -> entry.write().answered(entry.answer().status))
        .toList();
  }

  private RecordedWrite clean(Pending entry) {
    GatedStep step = entry.key.step();
    return new RecordedWrite(
        step == null ? OptionalInt.empty() : step.index,
        method(entry.method),
        address(entry.url, step),
        entry.withFields == null ? Map.of() : fieldsOf(entry.withFields, step),
        OptionalInt.empty(),
        entry.key.decision(),
        Optional.of(text.own(entry.key.rule()).toString()).filter(rule -> !rule.isEmpty()),
        entry.count,
        entry.key.byOwner());
  }

  String address(RawText url, @Nullable GatedStep step) {
    String clean = text.url(url).toString();
    return step != null && step.cutASecret()
        ? clean.replaceFirst("(?s)(?<=[^/]/)[^/].*", "…")
        : clean;
  }

  /** A script can choose any word as a method. */
  String method(RawText method) {
    return Texts.cut(text.text(method).toString(), 20);
  }

  Map<String, List<String>> fieldsOf(JudgedRequest request, @Nullable GatedStep step) {
    var clean = new LinkedHashMap<String, List<String>>();
    fields
        .of(request, step == null || !step.showedPieces())
        .forEach(
            (name, values) ->
                clean.put(name.toString(), values.stream().map(CleanText::toString).toList()));
    return Collections.unmodifiableMap(clean);
  }
}
