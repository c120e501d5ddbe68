"""Every quantity of a regression, from its definition and with none of the product's code."""

import numpy as np
from scipy import special

# The free parameters: n, x̄, ȳ, sx, sy, r, one case's x and y, and the ends of a strip.
_TWO_SIDED = "slope intercept prediction predicted_z predicted_percentile residual ssr sse mse var_predicted var_error"
_TWO_SIDED += " error_sd see se_slope se_intercept slope_ci_low slope_ci_high pi_low pi_high ci_low ci_high"


def draw(generator):
    """The parameters of a random data set and case, and the data's convention for SDs."""
    n, ddof = int(generator.integers(5, 60)), int(generator.integers(2))
    xs = generator.normal(generator.uniform(-20, 80), generator.uniform(2, 15), n)
    ys = (
        generator.uniform(-20, 80)
        + generator.uniform(-1.5, 1.5) * xs
        + generator.normal(0, generator.uniform(4, 15), n)
    )
    x, y, *ends = (generator.normal(each.mean(), each.std()) for each in (xs, ys, ys, ys))
    summary = [n, xs.mean(), ys.mean(), xs.std(ddof=ddof), ys.std(ddof=ddof), np.corrcoef(xs, ys)[0, 1]]
    return np.array([*summary, x, y, *sorted(ends)]), ddof


def _one_way(n, xbar, ybar, sx, sy, r, x, y, ddof):
    sxx, syy, df = (n - ddof) * sx**2, (n - ddof) * sy**2, n - 2
    slope, critical = r * sy / sx, special.stdtrit(df, 0.975)
    fitted, see = ybar + slope * (x - xbar), np.sqrt(syy * (1 - r * r) / df)
    leverage, z = 1 / n + (x - xbar) ** 2 / sxx, r * (x - xbar) / sx
    values = [
        slope,
        ybar - slope * xbar,
        fitted,
        z,
        100 * special.ndtr(z),
        y - fitted,
        r * r * syy,
        see**2 * df,
        see**2,
    ]
    values += [(r * sy) ** 2, (1 - r * r) * sy**2, sy * np.sqrt(1 - r * r), see, see / np.sqrt(sxx)]
    values.append(see * np.sqrt(1 / n + xbar**2 / sxx))
    for centre, error in ((slope, sxx**-0.5), (fitted, np.sqrt(1 + leverage)), (fitted, np.sqrt(leverage))):
        values += [centre - critical * see * error, centre + critical * see * error]
    return dict(zip(_TWO_SIDED.split(), values, strict=True))


def quantities(parameters, ddof):
    n, xbar, ybar, sx, sy, r, x, y, y_low, y_high = parameters
    found = _one_way(n, xbar, ybar, sx, sy, r, x, y, ddof)
    found |= {f"reverse_{name}": value for name, value in _one_way(n, ybar, xbar, sy, sx, r, y, x, ddof).items()}
    found |= {"n": n, "r": r, "cov": r * sx * sy, "ss_xy": (n - ddof) * r * sx * sy, "df": n - 2}
    found |= {"sum_xy": found["ss_xy"] + n * xbar * ybar, "r_squared": r * r, "alienation": 1 - r * r}
    for axis, mean, sd, case in (("x", xbar, sx, x), ("y", ybar, sy, y)):
        found |= {axis: case, f"{axis}bar": mean, f"s{axis}": sd, f"var_{axis}": sd**2, f"sum_{axis}": n * mean}
        found |= {f"ss_{axis * 2}": (n - ddof) * sd**2, f"sum_{axis * 2}": (n - ddof) * sd**2 + n * mean**2}
        found |= {f"z_{axis}": (case - mean) / sd, f"percentile_{axis}": 100 * special.ndtr((case - mean) / sd)}
    t, critical = found["slope"] / found["se_slope"], special.stdtrit(n - 2, 0.975)
    found |= {"t": t, "f": t * t, "p_value": 2 * special.stdtr(n - 2, -abs(t)), "critical_t": critical}
    found |= {"p_one_sided": found["p_value"] / 2, "critical_r": critical / np.sqrt(critical**2 + n - 2)}
    low, high = (special.ndtr((end - found["prediction"]) / found["error_sd"]) for end in (y_low, y_high))
    found |= {"y_low": y_low, "y_high": y_high, "probability": high - low}
    return found | {"inverted_x": (y - found["intercept"]) / found["slope"]}


def fixed_by(revealed, parameters, ddof):
    """The quantities whose gradients lie in the span of the revealed ones'."""
    steps = np.diag(1e-5 * np.maximum(abs(parameters), 0.1))
    ups, downs = ([quantities(parameters + sign * step, ddof) for step in steps] for sign in (1, -1))
    gradients = {
        name: np.array([up[name] - down[name] for up, down in zip(ups, downs, strict=True)]) for name in ups[0]
    }
    gradients = {name: each / np.linalg.norm(each) for name, each in gradients.items() if each.any()}
    _, sizes, directions = np.linalg.svd([gradients[name] for name in revealed if name in gradients])
    span = directions[: (sizes > 1e-6).sum()]
    return {name for name, each in gradients.items() if np.linalg.norm(each - span.T @ (span @ each)) < 1e-6}


# What problems state. The others are mostly asked for.
STATED = [
    *["n", "xbar", "ybar", "sx", "sy", "r", "var_x", "var_y", "cov", "sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy"],
    *["ss_xx", "ss_yy", "ss_xy", "slope", "intercept", "reverse_slope", "reverse_intercept", "x", "y", "z_x"],
    *["percentile_x", "residual", "prediction", "r_squared", "ssr", "sse", "mse", "see", "error_sd", "se_slope"],
    *["t", "f", "df"],
]


def reveal(generator, truth, pool=None):
    """A random 2 to 10 of the quantities. A strip comes with both its ends, or it would be another strip."""
    names = [str(name) for name in generator.choice(pool or sorted(truth), generator.integers(2, 11), replace=False)]
    strip = ["y_low", "y_high"] if {"y_low", "y_high", "probability"} & set(names) else []
    return list(dict.fromkeys(names + strip))
