"""What happened in a simulation."""

from collections.abc import Iterator, Sequence

from engine.learners.running_sums import FITTED, LEARNERS
from engine.tools.simulate.settings import Simulation
from engine.tools.simulate.snapshot import Snapshot, Study
from gui.presentation.commentary import Column, Commentary, Table
from gui.presentation.frame import Frame
from gui.presentation.numbers import (
    MISSING,
    counted,
    exact,
    exact_percent,
    listed,
    number,
    p_value,
    percent,
)
from gui.tools.simulate.readers import Reader, readers
from gui.tools.simulate.verdict import Outlook, Standing

FEW_DF = 19  # with fewer degrees of freedom, an estimated standard error is noticeably noisy
HOLDS = {Standing.HOLDS: "yes", Standing.TOO_HIGH: "no: too high", Standing.TOO_LOW: "no: too low"}
PROSE = "Nulls hidden", "Reader", "Holds the truth?"
ABOUT = {
    "Holds the truth?": "Whether the truth lies inside the reader's 95% interval.",
    "Ends at": "What the reader would believe after endlessly many studies.",
    "Its ρ": "The share of nulls that the aware reader thinks are hidden.",
    "Its τ": "How much the reader thinks the true effect varies from study to study.",
}
HEADLINES = {
    Standing.NOTHING_TO_READ: "With {world}, nothing has been published. The truth is {truth}.",
    Standing.CANNOT_TELL: "With {world}, the {reader} cannot tell yet. The truth is {truth}.",
    Standing.HOLDS: (
        "With {world}, the {reader} believes {mean}, in line with the truth of {truth}."
    ),
    Standing.TOO_HIGH: (
        "With {world}, the {reader} believes {mean}: too high, as the truth is {truth}."
    ),
    Standing.TOO_LOW: (
        "With {world}, the {reader} believes {mean}: too low, as the truth is {truth}."
    ),
}
LATEST = {
    True: "Study {study:,} (n = {n:,}) finds {estimate}, {p}: significant.",
    False: "Study {study:,} (n = {n:,}) finds {estimate}, {p}: not significant.",
}
SECOND_OPINIONS = {
    Standing.NOTHING_TO_READ: "",
    Standing.CANNOT_TELL: "The {reader} cannot tell.",
    Standing.HOLDS: "The {reader}'s {mean} is in line with it.",
    Standing.TOO_HIGH: "The {reader}'s {mean} is too high.",
    Standing.TOO_LOW: "The {reader}'s {mean} is too low.",
}


def commentary(frame: Frame[Simulation, Snapshot]) -> Commentary:
    settings, now = frame.settings, frame.now
    everyone = readers(settings, now)
    shown = [each for each in everyone if each.level == settings.shown]
    if settings.view == "scene":  # the picture tells the story, and wants the height
        return Commentary([], {"Beliefs": _table(shown)}, _scene_headline(shown, frame.finished))
    tables = {"Beliefs": _table(everyone)}
    if now.latest is None:
        return Commentary([], tables, "No study has been run yet, so nobody believes anything.")
    paragraphs = [
        " ".join(_latest(now.latest, settings) if frame.close_up else ()),
        " ".join([*_tally(shown[0]), *filter(None, map(_outlook, shown))]),
        " ".join(_caveats(settings)),
    ]
    headline = _drawer_headline(shown[0]) if settings.view == "drawer" else _headline(shown)
    return Commentary(list(filter(None, paragraphs)), tables, headline)


def _world(reader: Reader) -> str:
    """What the literature has been through, as a noun phrase."""
    settings, shares = reader.settings, {0.0: "no", 1.0: "all"}
    hidden = shares.get(reader.rho, f"{exact_percent(reader.rho)} of")
    if settings.registered == 1:
        return "every study registered"
    return listed(
        [
            *(["p-hacking"] if settings.share_hacking else []),
            f"{hidden} nulls hidden",
            *([f"{percent(settings.registered)} registered"] if settings.registered else []),
        ]
    )


def _truth(reader: Reader) -> str:
    truth = reader.now.truth
    return (
        exact(truth) if truth == reader.settings.mu else number(truth, reader.settings.sigma / 1e3)
    )


def _headline(shown: Sequence[Reader]) -> str:
    """The first reader's verdict, and the last one's if there are several."""

    def said(sentences: dict[Standing, str], reader: Reader) -> str:
        mean = number(reader.verdict.mean, reader.verdict.sd * 3)
        sentence = sentences[reader.verdict.standing]
        return sentence.format(
            world=_world(reader), reader=reader.noun, mean=mean, truth=_truth(reader)
        )

    second = said(SECOND_OPINIONS, shown[-1]) if len(shown) > 1 else ""
    return f"{said(HEADLINES, shown[0])} {second}".strip()


def _scene_headline(shown: Sequence[Reader], finished: bool) -> str:
    """It holds still, since words that changed with every study would pull the eye away."""
    if finished:
        return _headline(shown)
    return f"Watch each study meet the journals' gate, with {_world(shown[0])}."


def _drawer_headline(reader: Reader) -> str:
    if not reader.published:
        return _headline([reader])
    mean = number(reader.now.published_mean[reader.level], reader.settings.typical_se / 3)
    return (
        f"With {_world(reader)}, the published estimates average {mean}."
        f" The truth is {_truth(reader)}."
    )


def _tally(reader: Reader) -> Iterator[str]:
    now = reader.now
    yield (
        f"Of {counted(now.done)}, {percent(now.significant / now.done)} came out significant, and"
        f" {now.done - reader.published:,} stayed in the drawer."
    )
    if reader.settings.share_hacking:
        yield f"Hacking pushed {now.hacked:,} over the line."
    if reader.settings.population and now.truth != reader.settings.mu:
        yield f"The truth is this population's own mean, {exact(now.truth)}."


def _outlook(reader: Reader) -> str:
    verdict, who = reader.verdict, reader.noun
    limit = number(verdict.limit, verdict.sd)
    match verdict.standing, verdict.outlook:
        case Standing.CANNOT_TELL, _:
            return f"The {who} has no belief: these studies fit too many different effects."
        case Standing.HOLDS, Outlook.ASTRAY:
            return f"In the long run the {who} ends up near {limit}, and not at the truth."
        case Standing.TOO_HIGH | Standing.TOO_LOW, Outlook.ASTRAY:
            return f"More studies will not cure the {who}'s error: it ends up near {limit}."
        case Standing.TOO_HIGH | Standing.TOO_LOW, Outlook.TRUTH:
            return f"The {who}'s miss is bad luck: in the long run it ends up at the truth."
        case Standing.HOLDS, Outlook.TRUTH:
            return f"In the long run the {who} ends up at the truth."
    return ""


def _caveats(settings: Simulation) -> Iterator[str]:
    if settings.share_hacking:
        yield "No formula says where hacked studies lead a reader, so no end point is drawn."
        if "aware" in settings.learner:
            yield "The aware reader allows for hidden nulls, and not for p-hacking."
    if "naive" in settings.learner and (df := settings.plan.df.min()) < FEW_DF:
        yield (
            f"With samples as small as {settings.plan.n.min()}, a naive reader is too sure even"
            " without bias: it takes each estimated standard error as exact."
        )
        if df <= 2:
            yield "With so few values it never settles, so no end point is drawn."


def _latest(study: Study, settings: Simulation) -> Iterator[str]:
    yield LATEST[study.significant].format(
        study=study.number, n=study.n, estimate=number(study.estimate, study.se), p=p_value(study.p)
    )
    if study.hacked:
        yield f"It was hacked: its planned test found {number(study.honest_estimate, study.se)}."
    hidden = [rho for rho, out in zip(settings.rho, study.published, strict=True) if not out]
    if study.registered:
        yield "It is a registered report, and so is published."
    elif not hidden:
        yield "It is published."
    elif len(hidden) == len(settings.rho):
        yield "It goes in the drawer."
    else:
        shares = listed(exact_percent(rho) for rho in hidden)
        yield f"It goes in the drawer with {shares} of nulls hidden, and is otherwise published."


def _table(everyone: Sequence[Reader]) -> Table:
    rows = [_row(reader) for reader in everyone]
    columns = [
        Column(
            title, [row[title] for row in rows], prose=title in PROSE, about=ABOUT.get(title, "")
        )
        for title in rows[0]
    ]
    return Table(columns, [reader.colour for reader in everyone])


def _row(reader: Reader) -> dict[str, str]:
    settings, verdict, last = reader.settings, reader.verdict, (-1, reader.level)
    opinion = reader.now.opinions[reader.learner]
    mean, low, high = (
        number(each, verdict.sd) for each in (verdict.mean, verdict.low, verdict.high)
    )
    row = {"Nulls hidden": exact_percent(reader.rho)}
    if settings.learner != ("naive",):
        row["Reader"] = LEARNERS[reader.learner]
    row |= {
        "Published": f"{reader.published:,}",
        "In drawer": f"{reader.now.done - reader.published:,}",
        "Belief": mean if verdict.believes else "none",
        "95% interval": f"{low} to {high}" if verdict.believes else MISSING,
        "Holds the truth?": HOLDS.get(verdict.standing, MISSING),
        "Ends at": number(verdict.limit, verdict.sd),
    }
    if "aware" in settings.learner:
        row["Its ρ"] = percent(opinion.rho[last])
    if FITTED.intersection(settings.learner):
        del row["In drawer"]  # for room
        row["Its τ"] = number(opinion.tau[last], settings.sigma / 50)
    return row
