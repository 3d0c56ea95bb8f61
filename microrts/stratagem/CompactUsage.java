package stratagem;

import java.lang.reflect.Field;
import java.util.ArrayList;
import rts.ResourceUsage;

/** A copy of a {@link ResourceUsage} with its cells in an array, so that it is cheap to copy. */
final class CompactUsage extends ResourceUsage {
    private static final Field CELLS = cellsField();

    CompactUsage(ResourceUsage original) {
        try {
            CELLS.set(this, new ArrayList<Integer>(original.getPositionsUsed().size() + 16));
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
        merge(original);
    }

    private static Field cellsField() {
        try {
            Field field = ResourceUsage.class.getDeclaredField("positionsUsed");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException otherEngine) {
            throw new AssertionError(otherEngine);
        }
    }

    @Override
    public ResourceUsage clone() {
        return new CompactUsage(this);
    }
}
