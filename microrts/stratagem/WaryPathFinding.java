package stratagem;

import ai.abstraction.pathfinding.AStarPathFinding;
import java.lang.reflect.Field;
import rts.GameState;
import rts.ResourceUsage;
import rts.UnitAction;
import rts.units.Unit;

/**
 * The engine's A*, except that it does not search for a path which cannot exist. Such a search
 * visits every cell in reach, and a bot whose units are jammed repeats it in every cycle.
 */
final class WaryPathFinding extends AStarPathFinding {
    /** Flooding costs as much as one failed search, so it is tried only for a while after one. */
    private static final int WARY_CYCLES = 20;

    private int waryUntil = -1;

    /** Replaces each of the bot's own instances of the engine's A*. */
    static void giveTo(Object bot) throws IllegalAccessException {
        WaryPathFinding wary = new WaryPathFinding();
        for (Class<?> type = bot.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                Object value = field.get(bot);
                if (value != null && value.getClass() == AStarPathFinding.class) {
                    field.set(bot, wary);
                }
            }
        }
    }

    @Override
    public UnitAction findPathToPositionInRange(
            Unit unit, int target, int range, GameState state, ResourceUsage taken) {
        int width = state.getPhysicalGameState().getWidth();
        int targetX = target % width;
        int targetY = target / width;
        int across = unit.getX() - targetX;
        int along = unit.getY() - targetY;
        if (across * across + along * along <= range * range) {
            return null;
        }
        boolean hopeless = state.getTime() <= waryUntil
                && state instanceof IndexedState
                && !((IndexedState) state).regions
                        .connect(unit.getX(), unit.getY(), targetX, targetY, range);
        UnitAction step =
                hopeless ? null : super.findPathToPositionInRange(unit, target, range, state, taken);
        if (step == null) {
            waryUntil = state.getTime() + WARY_CYCLES;
        }
        return step;
    }
}
