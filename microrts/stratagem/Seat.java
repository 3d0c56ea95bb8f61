package stratagem;

import ai.core.AI;
import java.io.File;
import java.io.IOException;
import java.util.Objects;
import rts.GameState;
import rts.PlayerAction;
import rts.units.UnitTypeTable;

/** Who plays one side, as the parent describes it. */
final class Seat {
    /** A script that the parent plays, asked only when its side has an idle unit. */
    private static final int REMOTE = 0;
    private static final int REMOTE_EVERY_CYCLE = 1;
    private static final int BOT = 2;
    private static final int OFFICIAL_INTERPRETER = 3;
    /** A bot that need not be asked during a {@link Lull}. */
    private static final int STEADY_BOT = 4;

    private final int kind;
    private String jar;
    private String className;
    private String folder;
    private byte[] savedTree;
    private Lull lull;
    /** Null for a script that the parent plays. */
    AI player;

    Seat(Wire wire) throws IOException {
        kind = wire.readInt();
        if (kind == BOT || kind == STEADY_BOT) {
            jar = wire.readText();
            className = wire.readText();
            folder = wire.readText();
        } else if (kind == OFFICIAL_INTERPRETER) {
            savedTree = wire.readBytes();
        }
    }

    boolean isOfficialInterpreter() {
        return kind == OFFICIAL_INTERPRETER;
    }

    boolean asksParent(GameState state, int side) {
        return kind == REMOTE_EVERY_CYCLE || kind == REMOTE && state.canExecuteAnyAction(side);
    }

    boolean needsToThink() {
        return player != null && (lull == null || !lull.lasts());
    }

    /** The player's orders, or null if they would change nothing. */
    PlayerAction think(GameState state, int side) throws Exception {
        PlayerAction orders = player.getAction(side, state);
        Objects.requireNonNull(orders, "getAction returned null");
        return lull != null && lull.startsWith(orders) ? null : orders;
    }

    void prepare(Players players, GameState state, int side, int budgetMillis, int analysisMillis)
            throws Exception {
        UnitTypeTable table = state.getUnitTypeTable();
        if (kind == OFFICIAL_INTERPRETER) {
            player = Players.interpreter(savedTree, table);
        } else if (className != null) {
            player = players.bot(jar, className, table, budgetMillis);
            new File(folder).mkdirs();
            player.preGameAnalysis(state, analysisMillis, folder);
        }
        if (kind == STEADY_BOT && state instanceof IndexedState) {
            lull = new Lull((IndexedState) state, side);
            WaryPathFinding.giveTo(player);
        }
    }
}
