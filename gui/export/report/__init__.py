"""Text, tables and figures as one file that needs nothing else: a web page or a PDF."""

from pathlib import Path

from engine.errors import InputError
from engine.files.atomic import replacing
from gui.export.report.document import Report
from gui.export.report.web import as_html

ENDINGS = ("html", "pdf")


def save_report(path: Path, report: Report) -> None:
    match path.suffix.lower():
        case ".html":
            data = as_html(report).encode()
        case ".pdf":
            from gui.export.report.pdf import as_pdf  # matplotlib is slow to load

            data = as_pdf(report)
        case _:
            raise InputError("A report's name must end in .html or .pdf.")
    with replacing(path) as file:
        file.write(data)
