package stratagem;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Times the bots, and ends the game of one that fails. */
final class Watchdog {
    private static final int CRASH = 0;
    private static final int TIME_OUT = 1;
    private static final int NOBODY = -1;
    private static final long PERIOD_MILLIS = 250;

    private final Wire wire;
    private final long[] overtimeLeft = new long[2];
    /** Reports the game in progress; null between games. */
    private Reporter reporter;
    private int thinking = NOBODY;
    private long deadline;

    /** Writes how the game stands. */
    interface Reporter {
        Wire.Message report(Wire.Message message);
    }

    Watchdog(Wire wire) {
        this.wire = wire;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> crashed("it called System.exit")));
    }

    void run() throws InterruptedException {
        while (true) {
            Thread.sleep(PERIOD_MILLIS);
            inspect();
        }
    }

    private synchronized void inspect() {
        if (thinking != NOBODY) {
            checkTime(System.nanoTime() - deadline);
        }
        if (reporter != null) {
            sendOrHalt(wire.beginAside(Wire.ALIVE));
        }
    }

    synchronized void gameStarted(Reporter game, int overtimeMillis) {
        reporter = game;
        Arrays.fill(overtimeLeft, TimeUnit.MILLISECONDS.toNanos(overtimeMillis));
    }

    synchronized void gameEnded() {
        reporter = null;
    }

    /** From now on a failure is {@code side}'s, and time beyond {@code millis} is its overtime. */
    synchronized void start(int side, int millis) {
        thinking = side;
        deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }

    synchronized void stop() {
        long late = System.nanoTime() - deadline;
        checkTime(late);
        overtimeLeft[thinking] -= Math.max(0, late);
        thinking = NOBODY;
    }

    private void checkTime(long late) {
        if (late > overtimeLeft[thinking]) {
            forfeit(TIME_OUT, "it used up its time");
        }
    }

    /** Ends the game and this JVM if a bot is being timed; otherwise returns. */
    synchronized void crashed(String reason) {
        if (thinking != NOBODY) {
            forfeit(CRASH, reason);
        }
    }

    private void forfeit(int fault, String reason) {
        try {
            Wire.Message message = wire.beginAside(Wire.FORFEITED);
            sendOrHalt(reporter.report(message.put(thinking).put(fault).put(reason)));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void sendOrHalt(Wire.Message message) {
        try {
            message.send();
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** The root cause and where it was thrown. */
    static String describe(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; depth < 10 && cause.getCause() != null; depth++) {
            cause = cause.getCause();
        }
        StackTraceElement[] trace = cause.getStackTrace();
        return trace.length == 0 ? cause.toString() : cause + " at " + trace[0];
    }
}
