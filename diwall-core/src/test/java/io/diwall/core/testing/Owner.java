package io.diwall.core.testing;

import io.diwall.Approver;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An approver that gives the answer it is told to, and keeps the questions. */
public final class Owner implements Approver {
  public final List<Request> asked = new CopyOnWriteArrayList<>();
  private volatile Answer answer = Answer.no();

  public void willSay(Answer next) {
    answer = next;
  }

  /** Forgets the questions, and says no again. */
  public void reset() {
    asked.clear();
    answer = Answer.no();
  }

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public Answer answer(Request request) {
    asked.add(request);
    return answer;
  }
}
