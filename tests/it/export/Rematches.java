import ai.core.AI;
import ai.core.AIWithComputationBudget;
import rts.GameState;
import rts.PhysicalGameState;
import rts.PlayerAction;
import rts.units.Unit;
import rts.units.UnitTypeTable;

/**
 * Plays two bots on one classpath as the engine's tournaments do, and prints each game's winner and
 * length: clones of new bots, the same after a reset, and clones of used ones.
 *
 * <p>Arguments: the two classes, then the maps.
 */
final class Rematches {
    private static final int MAX_CYCLES = 3000;

    private Rematches() {}

    public static void main(String[] arguments) throws Exception {
        UnitTypeTable table = new UnitTypeTable(UnitTypeTable.VERSION_ORIGINAL_FINETUNED);
        AI[] bots = new AI[2];
        for (int side = 0; side < 2; side++) {
            // A tournament finds only this kind of bot in a jar.
            bots[side] = Class.forName(arguments[side]).asSubclass(AIWithComputationBudget.class)
                    .getConstructor(UnitTypeTable.class).newInstance(table);
        }
        for (int map = 2; map < arguments.length; map++) {
            for (int game = 0; game < 3; game++) {
                for (int side = 0; side < 2; side++) {
                    bots[side] = game == 1 ? bots[side] : bots[side].clone();
                    bots[side].reset();
                }
                Unit.next_ID = 0;
                play(new GameState(PhysicalGameState.load(arguments[map], table), table), bots);
            }
        }
    }

    private static void play(GameState state, AI[] bots) throws Exception {
        do {
            PlayerAction first = bots[0].getAction(0, state);
            PlayerAction second = bots[1].getAction(1, state);
            state.issueSafe(first);
            state.issueSafe(second);
        } while (!state.cycle() && state.getTime() < MAX_CYCLES);
        System.out.println(state.winner() + " " + state.getTime());
    }
}
