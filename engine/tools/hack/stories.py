"""The made-up studies that a student is handed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    name: str
    unit: str
    mean: float
    sd: float
    if_higher: str  # the paper's title
    if_lower: str


@dataclass(frozen=True)
class Story:
    question: str
    brief: str
    groups: tuple[str, str]  # treated, control
    subgroups: tuple[str, str]
    outcomes: tuple[Outcome, Outcome, Outcome]  # the first is the planned one


STORIES = (
    Story(
        "Does chewing gum sharpen the mind?",
        "Forty students sat your tests, half of them chewing gum. Your grant ends on Friday, and"
        " you need a paper.",
        ("Chewed gum", "No gum"),
        ("Women", "Men"),
        (
            Outcome("Memory", "points", 55, 10,
                    "Chewing gum boosts memory", "Chewing gum makes you forget"),
            Outcome("Reading speed", "words a minute", 240, 35,
                    "Chewing gum speeds up reading", "Chewing gum slows down reading"),
            Outcome("Concentration", "minutes", 25, 5,
                    "Chewing gum keeps you focused", "Chewing gum ruins concentration"),
        ),
    ),
    Story(
        "Do lucky socks work?",
        "You gave forty athletes new socks, and told half of them that theirs were lucky. A job"
        " interview is coming, and you need a paper.",
        ("Lucky socks", "Plain socks"),
        ("Runners", "Swimmers"),
        (
            Outcome("Jump height", "cm", 45, 7,
                    "Lucky socks make you jump higher", "Lucky socks weigh you down"),
            Outcome("Grip strength", "kg", 40, 8,
                    "Feeling lucky makes you stronger", "Feeling lucky makes you weaker"),
            Outcome("Balance", "seconds", 60, 12,
                    "Lucky socks keep you steady", "Lucky socks throw you off balance"),
        ),
    ),
    Story(
        "Does birdsong help you sleep?",
        "Forty volunteers slept in your lab, half of them to recorded birdsong. Your thesis is"
        " due in a month, and you need a paper.",
        ("Birdsong", "Silence"),
        ("Early birds", "Night owls"),
        (
            Outcome("Time asleep", "minutes", 420, 40,
                    "Birdsong helps you sleep longer", "Birdsong is stealing your sleep"),
            Outcome("Deep sleep", "minutes", 90, 18,
                    "Birdsong deepens sleep", "Birdsong keeps sleep shallow"),
            Outcome("Morning mood", "points", 55, 10,
                    "Sleep to birdsong, wake up happy", "Sleep to birdsong, wake up grumpy"),
        ),
    ),
    Story(
        "Does a desk plant make you work better?",
        "Forty office workers took part, and half of them got a fern. A rival lab is close"
        " behind, and you need a paper.",
        ("With a fern", "Bare desk"),
        ("Under 40s", "Over 40s"),
        (
            Outcome("Typing speed", "words a minute", 50, 9,
                    "A fern makes you type faster", "A fern slows your typing"),
            Outcome("Time on task", "minutes a day", 280, 40,
                    "Desk plants keep you at work", "Desk plants are a distraction"),
            Outcome("Job satisfaction", "points", 55, 10,
                    "A fern makes work a pleasure", "A fern makes you long to leave"),
        ),
    ),
)  # fmt: skip
