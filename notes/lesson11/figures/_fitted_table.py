"""The plain model's odds ratios or slopes, as a table in the page under the figure."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import Table
from helpers.messages import _

from ._against import estimates_against
from ._comparison import Comparison, fit_quietly
from ._words import digits

STYLE = (
    ".logit-fitted { max-width: 880px; font-size: 13px; } "
    ".logit-fitted div { max-height: 32em; overflow: auto; } "
    ".logit-fitted div table { margin: 0; table-layout: auto; font-size: inherit; } "
    ".logit-fitted div table :is(th, td) { padding: 0.2em 0.8em; white-space: nowrap; } "
    ".logit-fitted div table th:first-child { text-align: left !important; white-space: normal; "
    "max-width: none; overflow-wrap: anywhere; } "
    ".logit-fitted div table tbody th { font-weight: normal; } "
    ".logit-fitted.logit-fitted p { margin: 0.3em 0; }"
)


class FittedTable:
    """With more than two classes, each is compared with the commonest."""

    def __init__(self, comparison: Comparison) -> None:
        self.output: Any = None
        self._comparison, self._positive = comparison, comparison.positive

    def follow(self, positive: int) -> None:
        """Keep the displayed table in step with the figure's menu."""
        is_new, self._positive = positive != self._positive, positive
        if is_new and self.output:
            self.output.update(self.bundle(), raw=True)

    def bundle(self) -> dict[str, str]:
        """The table as a notebook stores it."""
        comparison = self._comparison
        if comparison.plain not in comparison.results:
            return _sentence(_("There is no table of weights, as its model was skipped."))
        if comparison.classes and self._estimates.errors is None:
            text = _(
                "There is no table of odds ratios: the features separate the classes completely, "
                "so no weights are best (lesson 4). Use fewer features, or the model with λ."
            )
            return _sentence(text)
        title = _("{model}, fitted to all {rows} rows").format(
            model=comparison.candidates[comparison.plain].label, rows=len(comparison.view.y)
        )
        effect = _("odds ratio") if comparison.classes else _("slope")
        header = [effect, _("95% interval"), _("p-value")]
        plain, body = [title], []
        for heading, rows in self.parts():
            plain += ["\t".join(row) for row in [[heading, *header], *rows]]
            body.append(f"<thead><tr>{_tags('th', [heading, *header])}</tr></thead><tbody>")
            body += [f"<tr>{_tags('th', row[:1])}{_tags('td', row[1:])}</tr>" for row in rows]
            body.append("</tbody>")
        remarks = list(self.remarks())
        return {
            "text/html": f'<section class="logit-fitted"><p>{_tags("b", [title])}</p>'
            f"<div><table>{''.join(body)}</table></div>{_tags('p', remarks)}</section>"
            f"<style>{STYLE}</style>",
            "text/plain": "\n".join([*plain, *remarks]),
        }

    def parts(self) -> list[tuple[str, list[list[str]]]]:
        """A heading and a row for each feature: once, or for each class that is compared."""
        comparison, estimates = self._comparison, self._estimates
        columns = [estimates.values, estimates.intervals, estimates.p_values, estimates.unbounded]
        if not comparison.classes:
            return [(comparison.table.target_name, self._rows(*columns))]

        def against(one: int, other: int) -> str:
            names = self._class_names
            return _("odds of {one} against {other}").format(one=names[one], other=names[other])

        if comparison.classes == 2:
            if self._positive == 0:
                columns[:2] = -estimates.values, -estimates.intervals[:, ::-1]
            return [(against(self._positive, 1 - self._positive), self._rows(*columns))]
        return [
            (against(k, self._commonest), self._rows(*(column[k] for column in columns)))
            for k in range(comparison.classes)
            if k != self._commonest
        ]

    def remarks(self) -> Iterator[str]:
        comparison, table = self._comparison, self._table
        if table.levels:
            references = ", ".join(f"{name} = {levels[0]}" for name, levels in table.levels.items())
            yield _("Reference levels: {levels}.").format(levels=references)
        if self._estimates.unbounded.any():
            for name, rows in _levels(table):
                if absent := _absent_classes(comparison, rows):
                    text = _("“{level}” (rows: {rows}) has no row of the class {names}.")
                    names = ", ".join(self._class_names[k] for k in absent)
                    yield text.format(level=name, rows=rows.sum(), names=names)
            yield _(
                "Separated: the fit improves for as long as this weight grows, so it has no "
                "estimate (lesson 4). Merge a rare level with another, or use the model with λ."
            )
        if comparison.grouping:
            yield _(
                "The intervals and p-values assume independent rows. These rows come in groups, "
                "so the intervals may be much too narrow."
            )

    def _rows(
        self, weights: NDArray, intervals: NDArray, p_values: NDArray, unbounded: NDArray
    ) -> list[list[str]]:
        comparison, rows = self._comparison, []
        with np.errstate(over="ignore"):
            effects = np.column_stack([weights, intervals])
            effects = np.exp(effects) if comparison.classes else effects
        names = self._table.feature_names if self._table.levels else comparison.names
        for j, name in enumerate(names):
            (effect, low, high), p = effects[j], p_values[j]
            count = 4 if comparison.classes and abs(effect - 1) < 0.01 else 3  # or it would be 1.00
            if unbounded[j]:
                rows.append([name, "—", _("separated"), "—"])
            elif np.isnan(low):  # too few rows, or a column that was left out and so has weight 0
                rows.append([name, digits(effect, count) if weights[j] else "—", "—", "—"])
            else:
                interval = f"[{digits(low, count)}, {digits(high, count)}]"
                chance = "—" if np.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"
                rows.append([name, digits(effect, count), interval, chance])
        return rows

    @cached_property
    def _table(self) -> Table:
        """A reference level that lacks a class would leave the other levels with no estimate."""
        comparison, table = self._comparison, self._comparison.table
        rows_of = dict(_levels(table))
        for source, levels in comparison.table.levels.items() if comparison.classes else ():
            rows = {level: rows_of[f"{source} = {level}"] for level in levels}
            whole = [level for level in levels if not _absent_classes(comparison, rows[level])]
            if whole and whole[0] != levels[0]:
                X, names = table.X.copy(), list(table.feature_names)
                j = names.index(f"{source} = {whole[0]}")
                X[:, j], names[j] = rows[levels[0]], f"{source} = {levels[0]}"
                reordered = whole[0], *(level for level in levels if level != whole[0])
                new_levels = table.levels | {source: reordered}
                table = replace(table, X=X, feature_names=tuple(names), levels=new_levels)
        return table

    @cached_property
    def _fit(self) -> Any:
        comparison = self._comparison
        if self._table is comparison.table:
            return comparison.fits[comparison.plain]
        return fit_quietly(comparison.candidates[comparison.plain], self._table)

    @cached_property
    def _estimates(self) -> Any:
        if self._comparison.classes > 2:
            return estimates_against(self._fit, self._table.X, self._commonest)
        return self._fit.estimates

    @property
    def _commonest(self) -> int:
        return int(np.bincount(self._comparison.view.y).argmax())

    @property
    def _class_names(self) -> list[str]:
        """Whole, where the figure's are cut to fit."""
        comparison = self._comparison
        is_ours = comparison.data is None
        return comparison.view.class_names if is_ours else list(map(str, comparison.labels))


def _levels(table: Table) -> Iterator[tuple[str, NDArray]]:
    """The name and the rows of each level of each category, the reference level included."""
    column = dict(zip(table.feature_names, table.X.T, strict=True))
    for source, levels in table.levels.items():
        reference, *others = (f"{source} = {level}" for level in levels)
        yield reference, ~np.any([column[name] for name in others], axis=0)
        yield from ((name, column[name] == 1) for name in others)


def _absent_classes(comparison: Comparison, rows: NDArray) -> list[int]:
    return np.setdiff1d(range(comparison.classes), comparison.view.y[rows]).tolist()


def _sentence(text: str) -> dict[str, str]:
    return {"text/html": _tags("p", [text]), "text/plain": text}


def _tags(tag: str, texts: Sequence[str]) -> str:
    """MathJax would typeset a name such as $x$, but it does not look across elements."""
    escaped = (html.escape(text) for text in texts)
    texts = [
        text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>") for text in escaped
    ]
    return "".join(f"<{tag}>{text}</{tag}>" for text in texts)
