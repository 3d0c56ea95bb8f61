package stratagem;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Serves the requests of the parent process, one at a time, until the parent goes. */
public final class Bridge {
    /** The official classes recurse once for each statement of a script. */
    private static final long STACK_BYTES = 64L << 20;

    private Bridge() {}

    public static void main(String[] args) throws InterruptedException {
        Wire wire = new Wire();
        Watchdog watchdog = new Watchdog(wire);
        PrintStream log = System.err;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new Silence());
        System.setErr(new Silence());
        new Thread(null, () -> serve(wire, watchdog, log), "games", STACK_BYTES).start();
        watchdog.run();
    }

    private static void serve(Wire wire, Watchdog watchdog, PrintStream log) {
        try {
            Players players = new Players();
            while (true) {
                if (wire.readInt() == Wire.CHECK) {
                    wire.begin(Wire.CHECKED).put(players.problemWith(wire)).send();
                } else {
                    new Referee(wire, watchdog, players).play();
                }
            }
        } catch (Throwable failure) {
            log.println(failure instanceof IOException ? failure : Watchdog.describe(failure));
        } finally {
            // Not exit: bots leave threads and shutdown hooks behind.
            Runtime.getRuntime().halt(1);
        }
    }

    /** Drops what bots and the engine print, before it is encoded. */
    private static final class Silence extends PrintStream {
        Silence() {
            super(OutputStream.nullOutputStream());
        }

        @Override
        public void print(String text) {}

        @Override
        public void print(Object value) {}

        @Override
        public void println(String text) {}

        @Override
        public void println(Object value) {}
    }
}
