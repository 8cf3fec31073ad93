"""What the student is told. Until the end, nothing here may depend on the truth."""

from engine.tools.hack.moves import Specification
from engine.tools.hack.stories import Story
from engine.tools.hack.study import Ending, Play
from gui.presentation.commentary import Commentary, Table
from gui.presentation.numbers import counted, number, p_value

NEAR_MISS = 0.12

_ENDINGS = {
    Ending.FALSE_POSITIVE: "You published “{title}”. The truth: there is no effect at all.",
    Ending.WRONG_SIGN: "You published “{title}”. The truth: the effect goes the other way.",
    Ending.TRUE_POSITIVE: (
        "You published “{title}”, and this time it is real: {truth} {unit}, where you claimed"
        " {claim}."
    ),
    Ending.RIGHTLY_FILED: "You filed it away, and you were right: there is no effect at all.",
    Ending.MISSED: "You filed it away, but the effect is real: {truth} {unit}.",
}
_LESSONS = {
    Ending.FALSE_POSITIVE: (
        "You ran {tests}, and readers see one. You faked nothing: with no effect, each test has"
        " about a 1 in 20 chance of being significant, and every new one is another ticket."
    ),
    Ending.WRONG_SIGN: (
        "You ran {tests}, and readers see one. In a study this small, noise can outweigh the"
        " effect and turn it round."
    ),
    Ending.TRUE_POSITIVE: (
        "You ran {tests}, and readers see one. Your paper would have looked just the same if"
        " there had been no effect. Only the replication could tell."
    ),
    Ending.RIGHTLY_FILED: (
        "You ran {tests}, and nobody will read of any. The next lab will try the same idea, and"
        " whichever gets lucky will be the one in print."
    ),
    Ending.MISSED: (
        "You ran {tests}, and nobody will read of any. A study this small misses a modest effect"
        " more often than it finds it."
    ),
}


def who(story: Story, analysis: Specification) -> str:
    return ("Everyone", *story.subgroups)[analysis.part]


def described(story: Story, analysis: Specification) -> str:
    template = (
        "{outcome}. {who}, without outliers. {n} recruited."
        if analysis.drop_outliers
        else "{outcome}. {who}. {n} recruited."
    )
    outcome = story.outcomes[analysis.outcome].name
    return template.format(outcome=outcome, who=who(story, analysis), n=2 * analysis.n)


def paper_title(play: Play) -> str:
    story, analysis = play.assignment.story, play.analysis
    outcome = story.outcomes[analysis.outcome]
    title = outcome.if_higher if play.result.estimate > 0 else outcome.if_lower
    return f"{title}, in {who(story, analysis).lower()}" if analysis.part else title


def commentary(play: Play) -> Commentary:
    tables = {"Your tests": _tests(play)}
    if play.revealed:
        headline, *paragraphs = _reveal(play)
        return Commentary(paragraphs, tables, headline)
    return Commentary([_standing(play), _hint(play)], tables, _prospects(play))


def _prospects(play: Play) -> str:
    p = p_value(play.result.p)
    if play.result.significant:
        return f"Significant, {p}! You can publish “{paper_title(play)}”."
    if not play.moves:
        return f"Your planned test gives {p}, and journals want p < 0.05. Can you get there?"
    if play.result.p < NEAR_MISS:
        return f"So close: {p}. One more try?"
    return f"Not significant: {p}. Try something else."


def _in_units(play: Play, effect: float, analysis: Specification | None = None) -> str:
    sd = play.assignment.story.outcomes[(analysis or play.analysis).outcome].sd
    return number(effect * sd, sd / 3, "+")


def _standing(play: Play) -> str:
    story, result = play.assignment.story, play.result
    outcome = story.outcomes[play.analysis.outcome]
    ahead, behind = story.groups if result.estimate > 0 else story.groups[::-1]
    gap = number(abs(result.estimate) * outcome.sd, outcome.sd / 3)
    return (
        f"Among the {result.participants} participants who count, “{ahead}” is {gap}"
        f" {outcome.unit} ahead of “{behind}”."
    )


def _hint(play: Play) -> str:
    if play.result.significant:
        return "Publish it, or file it away. Either way, you then learn the truth."
    tried = play.strategy
    hints = (
        (tried["outcomes"] == 1, "You measured two other things. Perhaps the effect shows there."),
        (not tried["subgroups"], "Perhaps it works only for some people."),
        (not tried["drop_outliers"], "An odd participant or two could be hiding the effect."),
        (not tried["peeks"], "A few more participants might tip it over the line."),
    )
    last = "Moves can be combined. Or file the study away, and learn the truth."
    return next((hint for untried, hint in hints if untried), last)


def _reveal(play: Play) -> list[str]:
    replication = play.replication
    blanks = {
        "title": paper_title(play),
        "truth": _in_units(play, play.assignment.truth),
        "claim": _in_units(play, play.result.estimate),
        "unit": play.assignment.story.outcomes[play.analysis.outcome].unit,
        "tests": counted(len(play.trail), "test", "tests"),
        "participants": f"{replication.participants:,}",
        "found": _in_units(play, replication.estimate),
        "p": p_value(replication.p),
    }
    sentences = [
        _ENDINGS[play.ending],
        "You found {claim} {unit}. A preregistered replication with {participants} participants"
        " found {found} ({p}).",
        _LESSONS[play.ending],
    ]
    if replication.significant and not play.assignment.truth:
        sentences.append("The replication was a fluke too, as 1 honest test in 20 is.")
    return [sentence.format(**blanks) for sentence in sentences]


def _tests(play: Play) -> Table:
    story = play.assignment.story
    rows = [
        (
            str(place),
            story.outcomes[analysis.outcome].name,
            who(story, analysis),
            "Dropped" if analysis.drop_outliers else "Kept",
            str(result.participants),
            _in_units(play, result.estimate, analysis),
            p_value(result.p),
        )
        for place, (analysis, result) in enumerate(play.trail.items(), start=1)
    ]
    titles = "Test", "Outcome", "Who", "Outliers", "People", "Difference", "Result"
    return Table.of_rows(titles, rows[::-1], prose=titles[1:4])
