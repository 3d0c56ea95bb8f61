import ai.core.AI;
import ai.synthesis.ComplexDSL.Synthesis_Base.AIs.Interpreter;
import ai.synthesis.ComplexDSL.Synthesis_Base.CFG.Control;
import ai.synthesis.ComplexDSL.Synthesis_Base.CFG.FactoryBase;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import rts.GameState;
import rts.PhysicalGameState;
import rts.PlayerAction;
import rts.units.UnitTypeTable;

/**
 * Times the Microlanguage's reference interpreter. A line of input is a map file, a unit table, a
 * cycle limit and two stored programs, with tabs between them. The answer is the winner, the cycles
 * and the nanoseconds of this thread, without loading the map and the programs.
 */
public final class Stopwatch {
    private Stopwatch() {}

    public static void main(String[] args) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        BufferedReader in =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] fields = line.split("\t");
            UnitTypeTable table = new UnitTypeTable(Integer.parseInt(fields[1]),
                    UnitTypeTable.MOVE_CONFLICT_RESOLUTION_CANCEL_BOTH);
            GameState state = new GameState(PhysicalGameState.load(fields[0], table), table);
            AI[] players = new AI[2];
            for (int side = 0; side < 2; side++) {
                players[side] =
                        new Interpreter(table, Control.load(fields[3 + side], new FactoryBase()));
            }
            long start = threads.getCurrentThreadCpuTime();
            int winner = play(state, players, Integer.parseInt(fields[2]));
            long nanos = threads.getCurrentThreadCpuTime() - start;
            System.out.println(winner + " " + state.getTime() + " " + nanos);
        }
    }

    private static int play(GameState state, AI[] players, int limit) throws Exception {
        PlayerAction[] orders = new PlayerAction[2];
        do {
            for (int side = 0; side < 2; side++) {
                try {
                    orders[side] = players[side].getAction(side, state);
                } catch (RuntimeException thrown) {
                    return 1 - side;
                }
            }
            state.issueSafe(orders[0]);
            state.issueSafe(orders[1]);
        } while (!state.cycle() && state.getTime() < limit);
        return state.winner();
    }
}
