"""A report as one HTML file, with its figures inside it."""

from base64 import b64encode
from html import escape

from gui.export.report.document import (
    Block,
    CaptionedFigure,
    CaptionedTable,
    Heading,
    Items,
    Paragraph,
    Report,
)
from gui.presentation.commentary import Table
from gui.presentation.theme import LIGHT

# The page may run nothing and fetch nothing, whatever a study is called.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = f"""
body {{ font: 16px/1.55 Georgia, "DejaVu Serif", serif; color: {LIGHT.ink};
  background: {LIGHT.background}; max-width: 52em; margin: 2.5em auto; padding: 0 1.2em;
  overflow-wrap: break-word }}
h1, h2, table, figcaption, .byline, .prominent {{ font-family: system-ui, sans-serif }}
h1 {{ font-size: 1.8em; line-height: 1.2; margin-bottom: .2em }}
h2 {{ font-size: 1.2em; margin: 1.8em 0 .4em; break-after: avoid }}
.byline {{ color: {LIGHT.muted}; margin-top: 0 }}
.prominent {{ font-size: 1.1em; font-weight: 600; border-left: 4px solid; padding-left: .9em }}
figure {{ margin: 1.8em 0 }}
figure.picture {{ break-inside: avoid }}
figure.numbers {{ overflow-x: auto }}
img {{ width: 100% }}
figcaption {{ font-size: .85em; margin: .4em 0; break-after: avoid }}
table {{ width: 100%; border-collapse: collapse; font-size: .82em; border-block: 1.5px solid;
  font-variant-numeric: tabular-nums }}
th {{ border-bottom: 1px solid }}
th, td {{ padding: .25em .6em; text-align: right; vertical-align: top; white-space: nowrap }}
tr {{ break-inside: avoid }}
.prose {{ text-align: left; white-space: normal }}
li {{ font-size: .92em; margin: .25em 0 }}
@media print {{ body {{ font-size: 10.5pt; margin: 0; max-width: none }} }}
"""


def as_html(report: Report) -> str:
    title = escape(report.title)
    lines = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f'<h1>{title}</h1>\n<p class="byline">{escape(report.byline)}</p>',
        *map(_block, report.blocks),
        "</body>\n</html>\n",
    )
    return "\n".join(lines)


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Paragraph(text, prominent):
            opening = '<p class="prominent">' if prominent else "<p>"
            return f"{opening}{escape(text)}</p>"
        case Items(texts):
            return "\n".join(("<ul>", *(f"<li>{escape(text)}</li>" for text in texts), "</ul>"))
        case CaptionedTable(caption, table):
            return (
                f'<figure class="numbers"><figcaption>{escape(caption)}</figcaption>\n'
                f"{_table(table)}</figure>"
            )
        case CaptionedFigure(caption, draw):
            source = f"data:image/svg+xml;base64,{b64encode(draw('svg')).decode()}"
            return (
                f'<figure class="picture"><img alt="{escape(caption)}" src="{source}">\n'
                f"<figcaption>{escape(caption)}</figcaption></figure>"
            )


def _table(table: Table) -> str:
    styles = [' class="prose"' if column.prose else "" for column in table.columns]

    def row(tag: str, texts: tuple[str, ...]) -> str:
        cells = zip(styles, map(escape, texts), strict=True)
        return f"<tr>{''.join(f'<{tag}{style}>{text}</{tag}>' for style, text in cells)}</tr>"

    head = row("th", tuple(column.title for column in table.columns))
    body = zip(*(map(column.show, column.values) for column in table.columns), strict=True)
    rows = "\n".join(row("td", texts) for texts in body)
    return f"<table>\n<thead>{head}</thead>\n<tbody>\n{rows}\n</tbody>\n</table>"
