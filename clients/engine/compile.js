// Compiles the Python files in a folder, with the very Python that will run them. A browser then starts far sooner.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/files", process.argv[2] ?? "");
python.runPython(`
import compileall
from py_compile import PycInvalidationMode

mode = PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/files", stripdir="/files", legacy=True, quiet=1, invalidation_mode=mode)
`);
