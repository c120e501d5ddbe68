"""Small workbooks that are huge inside."""

import io
import zipfile

import openpyxl
from odf import opendocument, table


def _saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def _xlsx(*stray):
    book = openpyxl.Workbook()
    for row in ([1, 2], [2, 4], [4, 7]):
        book.active.append(row)
    for cell in stray:
        book.active[cell] = 1
    return _saved(book)


def far_cell():
    return _xlsx("XFD1048576")


def zip_bomb():
    file = io.BytesIO(_xlsx())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/padding.xml", "w") as member:
        for _ in range(300):
            member.write(b" " * 2**20)
    return file.getvalue()


def repeated_rows():
    book, sheet, row = (
        opendocument.OpenDocumentSpreadsheet(),
        table.Table(name="a"),
        table.TableRow(numberrowsrepeated=10**6),
    )
    row.addElement(table.TableCell(valuetype="float", value=1, numbercolumnsrepeated=90))
    sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    return _saved(book)
