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
    /** A script that the parent plays, asked when it has an idle unit or has asked to be. */
    private static final int REMOTE = 0;
    private static final int BOT = 1;
    private static final int OFFICIAL_INTERPRETER = 2;
    /** A bot that need not be asked during a {@link Lull}. */
    private static final int STEADY_BOT = 3;

    /** The first word of the parent's answer. */
    private static final int ASK_NEXT_CYCLE = 1;
    private static final int RESIGN = 2;

    private final int kind;
    private String jar;
    private String className;
    private String folder;
    private byte[] savedTree;
    private Lull lull;
    private boolean watchful = true;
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
        return kind == REMOTE && (watchful || state.canExecuteAnyAction(side));
    }

    /** The parent's orders, or null if its script has thrown. */
    PlayerAction readAnswer(Wire wire, GameState state) throws IOException {
        int answer = wire.readInt();
        watchful = answer == ASK_NEXT_CYCLE;
        return answer == RESIGN ? null : Codec.readOrders(wire, state);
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
