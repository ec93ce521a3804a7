import java.io.*;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.*;
import java.util.stream.Stream;

/**
 * The other end of exec/warm_runtime.hpp. With a folder of classes and the main one's name, it runs each request in
 * a new class loader. Without, each request is a run of javac.
 *
 * <p>Every text has its size before it. A request is the arguments, each ended by a NUL, and the input. The reply
 * is the output. After anything but a plain success there is no reply, and the JVM ends.
 */
public class WarmJvm {
    static final int MAX_TEXT = 1 << 20;

    // A class loader renews only the program's own classes, so the program must use nothing of the JDK's through
    // which a case could leave a trace, or reach the real streams.
    static final List<String> PACKAGES = words(
        "java/lang java/io java/math java/text java/nio/charset java/util java/util/function java/util/regex "
        + "java/util/stream java/util/concurrent/atomic");
    static final List<String> FURTHER_CLASSES = words(
        "java/lang/invoke/LambdaMetafactory java/lang/invoke/StringConcatFactory java/lang/invoke/MethodHandles "
        + "java/lang/invoke/MethodHandles$Lookup java/lang/runtime/ObjectMethods java/awt/Point "
        + "java/util/concurrent/ThreadLocalRandom java/util/concurrent/TimeUnit");
    static final List<String> BARRED_PREFIXES = words(
        "java/io/File java/io/RandomAccessFile java/io/Console java/io/Object java/lang/Runtime java/lang/Process "
        + "java/lang/ClassLoader java/lang/Module java/lang/SecurityManager java/lang/ThreadGroup "
        + "java/util/Properties java/util/ResourceBundle java/util/ServiceLoader java/util/Timer");
    static final List<String> BARRED_MEMBERS = words(
        "setDefault setProperty clearProperty getProperties setProperties setSecurityManager inheritedChannel "
        + "forName newInstance getResourceAsStream intern finalize setDefaultUncaughtExceptionHandler "
        + "setUncaughtExceptionHandler getAllStackTraces");

    static final Map<String, byte[]> classes = new HashMap<>();

    public static void main(String[] program) throws Exception {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> require(false));
        if (program.length > 0) readClasses(Paths.get(program[0]));
        for (byte[] reply = "ready".getBytes(StandardCharsets.UTF_8);;) {
            replies.writeInt(reply.length);
            replies.write(reply);
            replies.flush();
            String[] words = new String(receive(requests), StandardCharsets.UTF_8).split("\0", -1);
            String[] arguments = Arrays.copyOf(words, words.length - 1);
            byte[] input = receive(requests);
            reply = program.length > 0 ? runCase(program[1], arguments, input) : compile(arguments);
        }
    }

    static List<String> words(String text) {
        return Arrays.asList(text.split(" "));
    }

    static void require(boolean holds) {
        if (!holds) Runtime.getRuntime().halt(1);
    }

    static byte[] receive(DataInputStream requests) throws IOException {
        byte[] text = new byte[requests.readInt()];
        requests.readFully(text);
        return text;
    }

    static byte[] compile(String[] arguments) {
        List<String> all = new ArrayList<>(words("-cp ."));  // by default it would be this JVM's
        for (String argument : arguments) {
            if (!argument.startsWith("-J")) all.add(argument);
        }
        ByteArrayOutputStream messages = new Output();
        require(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, messages, messages, all.toArray(new String[0])) == 0);
        return messages.toByteArray();
    }

    static byte[] runCase(String mainClass, String[] arguments, byte[] input) throws Exception {
        ByteArrayOutputStream output = new Output();
        PrintStream out = new PrintStream(new BufferedOutputStream(output), true);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(out);
        System.setErr(new PrintStream(new Output()));
        ClassLoader loader = new ClassLoader(ClassLoader.getSystemClassLoader().getParent()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] code = classes.get(name.replace('.', '/'));
                if (code == null) throw new ClassNotFoundException(name);
                return defineClass(name, code, 0, code.length);
            }
        };
        Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
        require(Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class);
        main.setAccessible(true);
        Thread first = new Thread(() -> {
            try {
                main.invoke(null, (Object) arguments);
            } catch (ReflectiveOperationException error) {
                require(false);
            }
        }, "main");
        first.setContextClassLoader(loader);
        first.start();
        awaitOtherThreads();
        // Whether an ordinary start would lose what is not flushed depends on the JDK.
        int flushed = output.size();
        out.flush();
        require(output.size() == flushed);
        return output.toByteArray();
    }

    /** Like the JVM's own end, except that a daemon must not be left over. */
    static void awaitOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[2];
        while (Thread.enumerate(threads) > 1) {
            Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
            require(!other.isDaemon());
            other.join();
        }
    }

    static class Output extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int one) {
            require(count < MAX_TEXT);
            super.write(one);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            require(length <= MAX_TEXT - count);
            super.write(bytes, offset, length);
        }
    }

    static void readClasses(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                String name = folder.relativize(file).toString();
                if (name.endsWith(".class")) classes.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file));
            }
        }
        for (byte[] code : classes.values()) checkConstants(new DataInputStream(new ByteArrayInputStream(code)));
    }

    /** The constant pool names every class and member that the code uses. */
    static void checkConstants(DataInputStream code) throws IOException {
        final int textTag = 1, longTag = 5, doubleTag = 6, classTag = 7;
        final int[] sizeByTag = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        code.skipBytes(8);
        String[] texts = new String[code.readUnsignedShort()];
        List<Integer> classNames = new ArrayList<>();
        for (int index = 1; index < texts.length; ++index) {
            int tag = code.readUnsignedByte();
            if (tag == textTag) {
                texts[index] = code.readUTF();
                require(!BARRED_MEMBERS.contains(texts[index]));
            } else if (tag == classTag) {
                classNames.add(code.readUnsignedShort());
            } else {
                code.skipBytes(sizeByTag[tag]);
                if (tag == longTag || tag == doubleTag) ++index;
            }
        }
        for (int index : classNames) require(isHarmless(texts[index]));
    }

    static boolean isHarmless(String name) {
        if (name.startsWith("[") || classes.containsKey(name) || FURTHER_CLASSES.contains(name)) return true;
        if (!PACKAGES.contains(name.substring(0, Math.max(name.lastIndexOf('/'), 0)))) return false;
        if (name.endsWith("Exception")) return true;
        for (String prefix : BARRED_PREFIXES) {
            if (name.startsWith(prefix)) return false;
        }
        return true;
    }
}
