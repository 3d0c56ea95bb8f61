package stratagem;

import ai.core.AI;
import java.io.File;
import java.io.IOException;
import rts.GameState;
import rts.units.UnitTypeTable;

/** Who plays one side, as the parent describes it. */
final class Seat {
    /** A script that the parent plays, asked only when its side has an idle unit. */
    private static final int REMOTE = 0;
    private static final int REMOTE_EVERY_CYCLE = 1;
    private static final int BOT = 2;
    private static final int OFFICIAL_INTERPRETER = 3;

    private final int kind;
    private String jar;
    private String className;
    private String folder;
    private byte[] savedTree;
    /** Null for a script that the parent plays. */
    AI player;

    Seat(Wire wire) throws IOException {
        kind = wire.readInt();
        if (kind == BOT) {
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

    void prepare(Players players, GameState state, int budgetMillis, int analysisMillis)
            throws Exception {
        UnitTypeTable table = state.getUnitTypeTable();
        if (kind == OFFICIAL_INTERPRETER) {
            player = Players.interpreter(savedTree, table);
        } else if (kind == BOT) {
            player = players.bot(jar, className, table, budgetMillis);
            new File(folder).mkdirs();
            player.preGameAnalysis(state, analysisMillis, folder);
        }
    }
}
