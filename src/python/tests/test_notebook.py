import site
import subprocess
import sys

import nbformat
from nbclient import NotebookClient


def test_the_notebook_runs_from_an_editable_install(datasets, short_lived, tmp_path):
    root, prefix = datasets.parent, tmp_path / "prefix"
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--prefix", prefix]
    subprocess.run([sys.executable, "-m", "pip", *install, "--editable", root], check=True, capture_output=True)
    notebook = nbformat.read(root / "examples/notebook/loans.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)

    [reading] = [cell for cell in notebook.cells if "loans = " in cell.source]
    reading.source += "\nloans = loans.head(150)"  # for speed
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"import site; site.addsitedir({site.getsitepackages([str(prefix)])[0]!r})"))
    notebook.cells.append(nbformat.v4.new_code_cell("print(len(set(picks.index)), model.summary_['rows'] - len(loans))"))
    environment = {name: value for name, value in short_lived.items() if name != "PYTHONPATH"} | {"IPYTHONDIR": str(tmp_path)}
    NotebookClient(notebook, resources={"metadata": {"path": root / "examples/notebook"}}).execute(env=environment)

    pages = [output.get("data", {}).get("text/html", "") for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum(page.startswith("<iframe sandbox") for page in pages) == 2
    assert notebook.cells[-1].outputs[0].text == "5 5\n"
