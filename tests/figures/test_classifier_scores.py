"""The ROC curve and AUC against their definitions."""

import numpy as np
import pytest
from helpers.notes.shared.classifier_scores import auc, roc_points


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_and_its_area_match_counting_even_with_ties(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) < rng.integers(1, 59)).astype(int)
    scores = np.round(rng.normal(y, 1) * 2)
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    for label, rates in enumerate(roc_points(scores, y)):
        assert rates == pytest.approx([np.mean(scores[y == label] >= t) for t in thresholds])
    leads = scores[y == 1, None] - scores[y == 0]
    assert auc(scores, y) == pytest.approx(np.mean(leads > 0) + np.mean(leads == 0) / 2)
