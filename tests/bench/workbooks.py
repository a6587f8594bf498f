"""What the workbook's duel needs in stock Pyodide: the file, and each side's library."""

from importlib.metadata import files
from zipfile import ZipFile

import data

from cutline_site.cache import unzipped
from cutline_site.runtime import bundle, wheels


def archive(folder):
    """A zip to unpack there. openpyxl is pure Python, so the installed copy serves."""
    with ZipFile(folder / "workbook.zip", "w") as packed:
        packed.write(data.write(folder / "book.xlsx", 200_000), "book.xlsx")
        for file in (*files("openpyxl"), *files("et-xmlfile")):
            if file.suffix == ".py":
                packed.write(file.locate(), file)
        for name, wheel in wheels.standard(bundle.load().release).items():
            if "calamine" in name:
                for path, content in unzipped(wheel).items():
                    packed.writestr(path, content)
    return "workbook.zip"
