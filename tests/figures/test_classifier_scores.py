"""The ROC curve, AUC and folds against their definitions."""

import numpy as np
import pytest

from helpers.figures.classifier_scores import auc, roc_points, stratified_folds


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


@pytest.mark.parametrize("seed", range(5))
def test_folds_share_out_every_class_evenly(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice(3, 83, p=[0.8, 0.15, 0.05])
    folds = stratified_folds(y, 5, rng)
    for rows in [folds, *(folds[y == k] for k in range(3))]:
        assert np.ptp(np.bincount(rows, minlength=5)) <= 1
