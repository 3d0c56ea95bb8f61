package standin;

import ai.core.AI;
import ai.core.ParameterSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import rts.GameState;
import rts.PlayerAction;

/** Bots that do nothing until cycle 20, and then misbehave. */
public abstract class StandIn extends AI {
    abstract PlayerAction misbehave() throws IOException;

    @Override
    public PlayerAction getAction(int player, GameState state) throws IOException {
        return state.getTime() < 20 ? new PlayerAction() : misbehave();
    }

    @Override
    public void reset() {}

    @Override
    public AI clone() {
        return this;
    }

    @Override
    public List<ParameterSpecification> getParameters() {
        return List.of();
    }

    public static final class Throws extends StandIn {
        @Override
        PlayerAction misbehave() {
            throw new IllegalStateException("on purpose");
        }
    }

    public static final class Recurses extends StandIn {
        @Override
        PlayerAction misbehave() {
            return misbehave().clone();
        }
    }

    public static final class ReturnsNull extends StandIn {
        @Override
        PlayerAction misbehave() {
            return null;
        }
    }

    public static final class Exits extends StandIn {
        @Override
        PlayerAction misbehave() {
            System.exit(0);
            return null;
        }
    }

    public static final class Halts extends StandIn {
        @Override
        PlayerAction misbehave() {
            Runtime.getRuntime().halt(0);
            return null;
        }
    }

    public static final class Hangs extends StandIn {
        @Override
        PlayerAction misbehave() {
            while (true) {
                LockSupport.park();
            }
        }
    }

    /** Leaves its process ID in the working folder before it hangs. */
    public static final class SignsAndHangs extends StandIn {
        @Override
        PlayerAction misbehave() throws IOException {
            Files.writeString(Paths.get("jvm.pid"), Long.toString(ProcessHandle.current().pid()));
            return new Hangs().misbehave();
        }
    }

    public static final class Dawdles extends StandIn {
        @Override
        PlayerAction misbehave() {
            LockSupport.parkNanos(300_000_000);
            return new PlayerAction();
        }
    }

    public static final class Chatters extends StandIn {
        @Override
        PlayerAction misbehave() throws IOException {
            System.out.println("chatter");
            System.err.printf("%d%n", System.in.read());
            return new PlayerAction();
        }
    }
}
