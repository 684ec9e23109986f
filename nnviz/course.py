"""The one list of lessons, in teaching order. The navigation, the home page and the worksheets read it."""

from dataclasses import dataclass

from nnviz.i18n import N_


@dataclass(frozen=True)
class Lesson:
    page: str  # its script is pages/PAGE.py, and its address /PAGE
    folder: str  # the folder that holds its templates/thumbnail.svg
    menu: str
    title: str
    summary: str
    sources: tuple[str, ...] = ()  # where two lessons share a page: the values of ?source= that belong to this one

    @property
    def script(self) -> str:
        return f"pages/{self.page}.py"


@dataclass(frozen=True)
class CoursePart:
    title: str
    summary: str
    lessons: tuple[Lesson, ...]


COURSE = (
    CoursePart(
        N_("Supervised"),
        N_("Each example comes with its right answer, the target."),
        (
            Lesson(
                "hebb",
                "hebb",
                N_("Hebb"),
                N_("Hebb's rule"),
                N_("Start here. Work the table for AND and OR, test it against θ, and have yours marked."),
            ),
            Lesson(
                "rules",
                "rules",
                N_("Other rules"),
                N_("Other ways to train"),
                N_("The perceptron, the delta rule, backpropagation and more, all on the same problem."),
            ),
            Lesson(
                "backpropagation",
                "backpropagation",
                N_("Backpropagation"),
                N_("Backpropagation"),
                N_("Follow the values forward and δ back, one neuron at a time, until XOR is learnt."),
            ),
            Lesson(
                "lvq",
                "lvq",
                N_("LVQ"),
                N_("Learning vector quantization"),
                N_("Pull the nearest prototype closer or push it away, and then classify a new vector."),
            ),
            Lesson(
                "memory",
                "memory",
                N_("Memory"),
                N_("Hebbian memories"),
                N_("Store patterns in a matrix, and watch a Hopfield net mend a damaged one."),
            ),
        ),
    ),
    CoursePart(
        N_("Unsupervised"),
        N_("There are no targets. The network finds the groups by itself."),
        (
            Lesson(
                "som",
                "colours",
                N_("Colour map"),
                N_("Self-organizing map"),
                N_("Watch Kohonen's map sort colours, so that like lies beside like."),
                sources=("colours",),
            ),
            Lesson(
                "som_steps",
                "kohonen",
                N_("Kohonen by hand"),
                N_("Kohonen by hand"),
                N_("The nine steps of a tiny map, with every distance and update written out."),
            ),
            Lesson(
                "letters",
                "letters",
                N_("Letters"),
                N_("Handwritten letters"),
                N_("Draw a capital, and see which neuron wins it."),
            ),
        ),
    ),
    CoursePart(
        N_("Your data"),
        N_("The same map, put to work."),
        (
            Lesson(
                "som",
                "workspace",
                N_("Cluster a table"),
                N_("Cluster your table"),
                N_("Upload a spreadsheet. Get its clusters, what sets them apart, and a report."),
                sources=("upload", "sample"),
            ),
        ),
    ),
)
LESSONS = tuple(lesson for part in COURSE for lesson in part.lessons)


def lesson_at(page: str, source: str = "") -> Lesson:
    on_page = [lesson for lesson in LESSONS if lesson.page == page]
    return next((lesson for lesson in on_page if source.lower() in lesson.sources), on_page[0])
