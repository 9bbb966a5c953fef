package io.diwall.core.mcp;

import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Toolbox;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A toolbox that is served to any number of clients. It asks the one that called last. */
public final class Service implements Approver {
  public static final int MAX_MESSAGE_BYTES = 4 << 20;

  private final CallQueue queue;
  private volatile @Nullable ToolCalls lastCaller;

  public Service(Toolbox toolbox) {
    queue = new CallQueue(toolbox);
  }

  public void serve(InputStream in, OutputStream out) {
    var client = new Client(out);
    var calls = new ToolCalls(queue, client, caller -> lastCaller = caller);
    try {
      new Connection(queue.tools(), calls, client).serve(in);
    } finally {
      calls.close();
      client.close();
    }
  }

  public void close() {
    queue.close();
  }

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public Answer answer(Request request) {
    ToolCalls caller = lastCaller;
    if (caller == null) {
      throw new DiwallException(ErrorCodes.REQUEST_REFUSED, "there is no MCP client to ask");
    }
    return caller.ask(request);
  }
}
