package io.cavity.python;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.io.NoticeJson;
import io.cavity.linalg.Algebra;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * The child process of the Python package. Calls come on standard input and run side by side, and
 * each gets one reply on standard output. The process ends when its input does, so it never
 * outlives Python.
 */
public final class Bridge {
  /** Comes before and after a reply, which tells it from whatever else the JVM prints. */
  private static final String MARK = "\0cavity\n";

  private static final int OUT_OF_MEMORY = 3;

  private final Calls calls = new Calls();
  private final DataOutputStream replies =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  private Bridge() {}

  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) ->
            Runtime.getRuntime().halt(e instanceof OutOfMemoryError ? OUT_OF_MEMORY : 1));
    Algebra.loadInBackground();
    Bridge bridge = new Bridge();
    Executor threads = Executors.newCachedThreadPool();
    DataInputStream in = new DataInputStream(System.in);
    try {
      while (true) {
        long number = in.readLong();
        Message call = Message.read(in);
        threads.execute(() -> bridge.send(number, bridge.answer(call)));
      }
    } catch (IOException pythonHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private Message answer(Message call) {
    Message failure = new Message();
    try {
      return calls.answer(call);
    } catch (InputException e) {
      failure.head().put("error", "input").put("notice", NoticeJson.saved(e.notice()));
    } catch (ConvergenceException e) {
      failure.head().put("error", "convergence").put("notice", NoticeJson.saved(e.notice()));
    } catch (OutOfMemoryError e) {
      failure.head().put("error", "memory");
    } catch (IOException | RuntimeException | Error e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      failure.head().put("error", "other").put("trace", trace.toString());
    }
    return failure;
  }

  private synchronized void send(long number, Message reply) {
    try {
      replies.writeBytes(MARK);
      replies.writeLong(number);
      reply.write(replies);
      replies.writeBytes(MARK);
      replies.flush();
    } catch (IOException pythonHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }
}
