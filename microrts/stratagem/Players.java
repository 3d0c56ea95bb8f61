package stratagem;

import ai.core.AI;
import ai.core.AIWithComputationBudget;
import ai.core.ContinuingAI;
import ai.core.InterruptibleAI;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rts.units.UnitTypeTable;

/** Makes the players that run in this JVM. */
final class Players {
    private static final String SYNTHESIS = "ai.synthesis.";

    private final Map<String, ClassLoader> loaders = new HashMap<>();

    /** Why the bot that the parent names next cannot be made; empty if it can. */
    String problemWith(Wire wire) throws IOException {
        String jar = wire.readText();
        String name = wire.readText();
        try {
            constructor(jar, name);
            return "";
        } catch (ClassNotFoundException missing) {
            return "there is no such class";
        } catch (ClassCastException other) {
            return "it does not extend ai.core.AI";
        } catch (NoSuchMethodException unusable) {
            return "it has no public constructor that takes a UnitTypeTable, or nothing";
        } catch (LinkageError broken) {
            return broken.toString();
        }
    }

    /** A bot prepared as the engine's own tournaments prepare it. */
    AI bot(String jar, String name, UnitTypeTable table, int budgetMillis) throws Exception {
        Constructor<? extends AI> constructor = constructor(jar, name);
        AI bot = constructor.getParameterCount() == 0
                ? constructor.newInstance()
                : constructor.newInstance(table);
        if (bot instanceof AIWithComputationBudget) {
            ((AIWithComputationBudget) bot).setTimeBudget(budgetMillis);
            ((AIWithComputationBudget) bot).setIterationsBudget(-1);
        }
        AI prepared = bot instanceof InterruptibleAI ? new ContinuingAI(bot) : bot;
        prepared.reset();
        return prepared;
    }

    /** The official interpreter, found by name because the packaged engine has none. */
    static AI interpreter(byte[] savedTree, UnitTypeTable table) throws Exception {
        Object tree;
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(savedTree))) {
            tree = in.readObject();
        }
        Class<?> treeType = Class.forName(SYNTHESIS + "grammar.dslTree.interfacesDSL.iDSL");
        Class<?> compiler =
                Class.forName(SYNTHESIS + "dslForScriptGenerator.DSLCompiler.MainDSLCompiler");
        Object commands = compiler.getMethod("CompilerCode", treeType, UnitTypeTable.class)
                .invoke(compiler.getConstructor().newInstance(), tree, table);
        return (AI) Class.forName(SYNTHESIS + "dslForScriptGenerator.DslAI")
                .getConstructor(
                        UnitTypeTable.class, List.class, String.class, treeType, HashMap.class)
                .newInstance(table, commands, "script", tree, new HashMap<Long, String>());
    }

    private Constructor<? extends AI> constructor(String jar, String name)
            throws ClassNotFoundException, NoSuchMethodException, IOException {
        Class<? extends AI> type = Class.forName(name, false, loader(jar)).asSubclass(AI.class);
        try {
            return type.getConstructor(UnitTypeTable.class);
        } catch (NoSuchMethodException absent) {
            return type.getConstructor();
        }
    }

    private ClassLoader loader(String jar) throws IOException {
        if (jar.isEmpty()) {
            return Players.class.getClassLoader();
        }
        if (!loaders.containsKey(jar)) {
            loaders.put(jar, new JarFirst(new File(jar).toURI().toURL()));
        }
        return loaders.get(jar);
    }

    /**
     * Prefers a bot's own classes, since competition jars hold different classes of one name. Only
     * the classes that a bot shares with the referee always come from the engine.
     */
    private static final class JarFirst extends URLClassLoader {
        JarFirst(URL jar) {
            super(new URL[] {jar}, Players.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (isShared(name) || findResource(name.replace('.', '/') + ".class") == null) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? findClass(name) : loaded;
            }
        }

        private static boolean isShared(String name) {
            return Stream.of("rts.", "ai.core.", "util.", "org.jdom.", "com.eclipsesource.")
                    .anyMatch(name::startsWith);
        }
    }
}
