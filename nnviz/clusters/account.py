"""The method in words, from a run's own settings, for a report's reader to follow and cite."""

from nnviz.clusters.cuts import LEAST_SEGMENT, MOST_SEGMENTS, RESAMPLES
from nnviz.clusters.find import Clustering
from nnviz.clusters.groups import MARGIN
from nnviz.i18n import _
from nnviz.wording import amount, percent

REFERENCES = (
    "Ashman, K. M., Bird, C. M., & Zepf, S. E. (1994). Detecting bimodality in astronomical datasets. The Astronomical "
    "Journal, 108, 2348–2361.",
    "Caliński, T., & Harabasz, J. (1974). A dendrite method for cluster analysis. Communications in Statistics, 3(1), "
    "1–27.",
    "Celeux, G., & Govaert, G. (1992). A classification EM algorithm for clustering and two stochastic versions. "
    "Computational Statistics & Data Analysis, 14(3), 315–332.",
    "Davies, D. L., & Bouldin, D. W. (1979). A cluster separation measure. IEEE Transactions on Pattern Analysis and "
    "Machine Intelligence, 1(2), 224–227.",
    "Dunn, J. C. (1974). Well-separated clusters and optimal fuzzy partitions. Journal of Cybernetics, 4(1), 95–104.",
    "Handl, J., Knowles, J., & Kell, D. B. (2005). Computational cluster validation in post-genomic data analysis. "
    "Bioinformatics, 21(15), 3201–3212.",
    "Hubert, L., & Arabie, P. (1985). Comparing partitions. Journal of Classification, 2, 193–218.",
    "Rousseeuw, P. J. (1987). Silhouettes: A graphical aid to the interpretation and validation of cluster analysis. "
    "Journal of Computational and Applied Mathematics, 20, 53–65.",
    "Vesanto, J., & Alhoniemi, E. (2000). Clustering of the self-organizing map. IEEE Transactions on Neural Networks, "
    "11(3), 586–600.",
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical "
    "Association, 58(301), 236–244.",
)


def method_paragraphs(result: Clustering) -> list[str]:
    sample = result.cuts.sample
    search = _(
        "Groups were looked for among {rows} distinct rows, on {axes} principal components, after rounded values were "
        "blurred by their rounding step. The rows of each unit of a map of {units} units began as one group (Vesanto & "
        "Alhoniemi, 2000). Groups linked through the rows' {neighbours} nearest neighbours then joined in the "
        "order of Ward's (1963) criterion, unless a valley lay between them: Ashman's D (Ashman et al., 1994) along "
        "Fisher's discriminant had to exceed √12, its value for an evenly filled cloud, by {margin} times its chance "
        "error. Rows on a border moved to the group that they fitted best (Celeux & Govaert, 1992)."
    ).format(
        rows=amount(len(sample.rows)),
        axes=sample.rows.shape[1],
        units=amount(result.cuts.mapped.lattice.units),
        neighbours=sample.nearest.shape[1],
        margin=amount(MARGIN),
    )
    indices = _(
        "For each number of clusters, the silhouette (Rousseeuw, 1987), the indices of Davies and Bouldin (1979), "
        "Caliński and Harabasz (1974) and Dunn (1974), and connectivity (Handl et al., 2005) were computed on {rows} "
        "scaled rows, with the winner's weight in place of a blank. Stability is the mean adjusted Rand index (Hubert "
        "& Arabie, 1985) between the clusters and those of {resamples} random parts of the rows."
    ).format(rows=amount(len(result.measures.rows)), resamples=RESAMPLES)
    return [f"{search} {_outcome(result)}", indices]


def references(_result: Clustering) -> list[str]:
    return list(REFERENCES)


def _outcome(result: Clustering) -> str:
    if result.mapped.recipe.per_neuron:
        return _(
            "This served only to suggest a number. The clusters are the {count} neurons of a small map of their own, "
            "and each row belongs to its winner."
        ).format(count=result.count)
    if not result.natural:
        outcome = _(
            "No separate groups remained, so the rows were cut into segments by k-means, and their borders settled in "
            "the same way. Of 2 to {most} segments with at least {share} of the rows each, the number with the best "
            "silhouette is suggested."
        ).format(most=MOST_SEGMENTS, share=percent(LEAST_SEGMENT))
    elif result.count == result.suggested:
        outcome = _("This left {count} groups.").format(count=result.count)
    else:
        outcome = _("This left {groups} groups, which k-means joined or split to give {count} clusters.").format(
            groups=result.suggested, count=result.count
        )
    return outcome + " " + _("Each unit took the cluster of most of its rows, and each row that of its winner.")
