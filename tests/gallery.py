"""Rebuild `outputs/`: `python -m tests.gallery`."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import derive
from derive import examples

FOLDER = Path(__file__).parent.parent / "outputs"
MODELS = ("lihang-example-7.2", "lihang-exercise-7.2")
DOCUMENTS = [
    *(
        (name, lang, kind)
        for name in MODELS
        for lang in ("en", "zh")
        for kind in ("md", "tex", "txt")
    ),
    *((name, "en", "md") for name in examples.names() if name not in MODELS),
]


def write(name, lang, kind, folder):
    path = folder / f"{name}.{lang}.{kind}"
    derive.explain(derive.load(name)).save(path, lang=lang, figures=kind == "md")
    return path


def main():
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for document in DOCUMENTS:
        write(*document, FOLDER)
    with tempfile.TemporaryDirectory() as scratch:
        pdf = Path(scratch) / "page.pdf"
        derive.explain(derive.load(MODELS[0])).save(pdf, lang="en")
        page = ["-png", "-r", "80", "-f", "2", "-singlefile"]
        subprocess.run(["pdftoppm", *page, pdf, FOLDER / "page"], check=True)


if __name__ == "__main__":
    main()
