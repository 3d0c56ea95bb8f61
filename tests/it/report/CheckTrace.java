import java.io.File;
import java.io.StringWriter;
import org.jdom.input.SAXBuilder;
import rts.GameState;
import rts.Trace;
import rts.TraceEntry;
import rts.units.UnitTypeTable;

/**
 * Takes pairs of a unit table's number and a trace file. It replays each trace in the engine, checks
 * every saved state and the table, and prints the winner and the last cycle.
 */
final class CheckTrace {
    public static void main(String[] arguments) throws Exception {
        for (int at = 0; at < arguments.length; at += 2) {
            File file = new File(arguments[at + 1]);
            Trace trace = new Trace(new SAXBuilder().build(file).getRootElement());
            UnitTypeTable table = new UnitTypeTable(Integer.parseInt(arguments[at]));
            expect(describe(table), describe(trace.getUnitTypeTable()));
            GameState state = null;
            for (TraceEntry entry : trace.getEntries()) {
                state = trace.getGameStateAtCycle(entry.getTime());
                expect(entry.getPhysicalGameState().toString(), state.getPhysicalGameState().toString());
            }
            System.out.println(state.winner() + " " + state.getTime());
        }
    }

    private static String describe(UnitTypeTable table) throws Exception {
        StringWriter json = new StringWriter();
        table.toJSON(json);
        return json.toString();
    }

    private static void expect(String wanted, String found) {
        if (!wanted.equals(found)) {
            throw new AssertionError(wanted + "\nis not\n" + found);
        }
    }
}
