"""The catalogue that the user chose in the extension: one file in the data folder, as they saved it."""

import shutil
import tempfile
from pathlib import Path
from typing import TypedDict

from pydantic import TypeAdapter

from rowsight.errors import RowsightError
from rowsight.store.folder import write_private, writing


class CatalogEntry(TypedDict):
    name: str
    products: int


class CatalogFile:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "catalog"
        self._products, self._about = self._folder / "products", self._folder / "about.json"

    @property
    def path(self) -> Path | None:
        return self._products if self._about.exists() else None

    def entry(self) -> CatalogEntry | None:
        return TypeAdapter(CatalogEntry).validate_json(self._about.read_bytes()) if self.path else None

    def replace(self, name: str, content: bytes) -> None:
        """A file that cannot be read leaves the earlier one in place."""
        from rowsight.learn.catalog import read_catalog

        with writing(self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        with writing(self._folder), tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, "products")
            write_private(draft, content)
            try:
                entry: CatalogEntry = {"name": name, "products": len(read_catalog(draft))}
            except RowsightError as error:
                raise type(error)(str(error).replace(str(draft), name)) from None
            draft.replace(self._products)
        write_private(self._about, TypeAdapter(CatalogEntry).dump_json(entry))

    def remove(self) -> None:
        self._about.unlink(missing_ok=True)
        if self._folder.exists():
            shutil.rmtree(self._folder)
