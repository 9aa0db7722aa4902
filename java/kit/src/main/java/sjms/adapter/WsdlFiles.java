package sjms.adapter;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;

/** The WSDL of a job in a temporary folder, since stacks read one by its URL. */
record WsdlFiles(Path folder) implements AutoCloseable {
    /** Writes the files out, and gives the job's WSDL its {@code location}. Null if the job has none. */
    static WsdlFiles of(JsonObject job) throws IOException {
        if (!(job.get("wsdl") instanceof JsonObject wsdl)) {
            return null;
        }
        var folder = Files.createTempDirectory("sjms-wsdl");
        for (var file : wsdl.getAsJsonObject("files").entrySet()) {
            var path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, Base64.getDecoder().decode(file.getValue().getAsString()));
        }
        wsdl.addProperty("location", folder.resolve(wsdl.get("file").getAsString()).toUri().toString());
        return new WsdlFiles(folder);
    }

    @Override
    public void close() throws IOException {
        try (var paths = Files.walk(folder)) {
            for (var path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
