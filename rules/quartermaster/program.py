"""Turn limits on formulas into an integer program, and solve it with HiGHS."""

from collections.abc import Iterable
from itertools import accumulate
from math import inf

from rules.amounts import Amount, Band, Formula, Most, Quotient, Term, bounds, total, unknown
from rules.quartermaster.effort import Clock, OutOfTime

# HiGHS looks at the clock too seldom while it sets up a program larger than this.
MOST_ENTRIES = 150_000


class Solution:
    def __init__(self, values: dict[Term, int], proved: bool) -> None:
        self._values = values
        self.proved = proved

    def __getitem__(self, amount: Amount) -> int:
        """The value of a sum of unknowns."""
        if isinstance(amount, int):
            return amount
        terms = amount.terms.items()
        return amount.constant + sum(f * self._values.get(term, term.low) for term, f in terms)


class Program:
    """Each term is a column. It is tied to its meaning only on the side where it could cheat."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.impossible = False
        self._rows: list[tuple[Formula, bool]] = []  # at most 0, or exactly 0 if true
        self._entries = 0
        self._tied: set[tuple[Term, bool]] = set()

    def at_most(self, amount: Amount, limit: Amount) -> None:
        excess = amount - limit
        low, high = bounds(excess)
        if low > 0:
            self.impossible = True
        elif high > 0 and isinstance(excess, Formula):
            self._add(excess)

    def cap(self, amount: Amount, limit: int) -> None:
        """Like `at_most`, but pushed down through steps and bands to the loads beneath."""
        low, high = bounds(amount)
        if isinstance(amount, int) or not low <= limit < high:
            return self.at_most(amount, limit)
        capped = 0
        for term, factor in amount.terms.items():
            if factor > 0 and isinstance(term, Band | Most):
                self._cap_term(term, term.low + (limit - low) // factor)
                capped += 1
        if not capped or len(amount.terms) > 1:
            self.at_most(amount, limit)
        return None

    def _cap_term(self, term: Band | Most, limit: int) -> None:
        if limit >= term.high:
            return
        if isinstance(term, Band):
            self.cap(term.amount, term.limits[limit - term.low])
        else:
            for amount in term.amounts:
                self.cap(amount, limit)

    def add_up(self, parts: Iterable[Amount], whole: Amount) -> None:
        """For sums of unknowns only."""
        excess = total(parts) - whole
        if isinstance(excess, Formula):
            self._add(excess, exactly=True)
        elif excess:
            self.impossible = True

    def _add(self, row: Formula, exactly: bool = False) -> None:
        self.clock.check()
        self._entries += len(row.terms)
        if self._entries > MOST_ENTRIES:
            raise OutOfTime
        self._rows.append((row, exactly))
        self._tie(row)

    def _tie(self, formula: Formula) -> None:
        """The solver wants this formula low: stop it understating, or overstating, each term."""
        for term, factor in formula.terms.items():
            if type(term) is not Term and (term, factor > 0) not in self._tied:
                self._tied.add((term, factor > 0))
                (self._no_less if factor > 0 else self._no_more)(term, Formula({term: 1}))

    def _no_less(self, term: Term, column: Formula) -> None:
        match term:
            case Quotient(amount=amount, divisor=divisor):
                self.at_most(amount, column * divisor + (divisor - 1))
            case Most(amounts=amounts):
                for each in amounts:
                    self.at_most(each, column)
            case Band(amount=amount, limits=limits):
                for limit, past in zip(limits, self._passed(term, column), strict=True):
                    self.at_most(amount, limit + past * (bounds(amount)[1] - limit))

    def _no_more(self, term: Term, column: Formula) -> None:
        match term:
            case Quotient(amount=amount, divisor=divisor):
                self.at_most(column * divisor, amount)
            case Most(amounts=amounts):
                picks = [unknown(1) for _ in amounts[1:]]
                self.at_most(total(picks), 1)
                for each, pick in zip(amounts, (1 - total(picks), *picks), strict=True):
                    self.at_most(column, each + (1 - pick) * (term.high - bounds(each)[0]))
            case Band(amount=amount, limits=limits):
                low = bounds(amount)[0]
                for limit, past in zip(limits, self._passed(term, column), strict=True):
                    self.at_most(low + past * (limit + 1 - low), amount)

    def _passed(self, band: Band, column: Formula) -> list[Amount]:
        """A yes or no for each limit of the band."""
        if len(band.limits) == 1:
            return [Formula({band: 1}, -band.low)]
        passed = [unknown(1) for _ in band.limits]
        self._rows.append((_formula(total(passed) + band.low - column), True))
        return passed

    def minimise(self, cost: Amount) -> Solution | None:
        """None if there is no solution. Raises OutOfTime if it is not known whether there is."""
        if self.impossible:
            return None
        objective = _formula(cost)
        self._tie(objective)
        formulas = [objective, *(row for row, _ in self._rows)]
        terms = list(dict.fromkeys(term for formula in formulas for term in formula.terms))
        return self._solve(objective, terms) if terms else Solution({}, proved=True)

    def _solve(self, objective: Formula, terms: list[Term]) -> Solution | None:
        import highspy  # slow to load, and most processes never plan

        columns = {term: index for index, term in enumerate(terms)}
        factors = [factor for row, _ in self._rows for factor in row.terms.values()]
        lp = highspy.HighsLp()
        lp.num_col_, lp.num_row_ = len(terms), len(self._rows)
        lp.col_cost_ = [objective.terms.get(term, 0) for term in terms]
        lp.col_lower_ = [term.low for term in terms]
        lp.col_upper_ = [term.high for term in terms]
        lp.integrality_ = [highspy.HighsVarType.kInteger] * len(terms)
        lp.row_lower_ = [-row.constant if exactly else -inf for row, exactly in self._rows]
        lp.row_upper_ = [-row.constant for row, _ in self._rows]
        lp.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        lp.a_matrix_.start_ = [0, *accumulate(len(row.terms) for row, _ in self._rows)]
        lp.a_matrix_.index_ = [columns[term] for row, _ in self._rows for term in row.terms]
        lp.a_matrix_.value_ = factors

        highs = highspy.Highs()
        # A column that is nearly whole, times a large factor, must not hide a whole unit.
        tolerance = min(max(0.01 / max(map(abs, factors), default=1), 1e-9), 1e-6)
        self.clock.check()
        for option, value in {
            "output_flag": False,
            "threads": 1,
            "time_limit": self.clock.left,
            "mip_rel_gap": 0.0,
            "mip_feasibility_tolerance": tolerance,
        }.items():
            highs.setOptionValue(option, value)
        highs.passModel(lp)
        highs.run()
        status, found = highs.getModelStatus(), highs.getSolution()
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        if not found.value_valid:
            raise OutOfTime
        values = dict(zip(terms, map(round, found.col_value), strict=True))
        return Solution(values, proved=status == highspy.HighsModelStatus.kOptimal)


def _formula(amount: Amount) -> Formula:
    return Formula({}, amount) if isinstance(amount, int) else amount
