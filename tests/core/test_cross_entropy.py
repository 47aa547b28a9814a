import numpy as np
import pytest
from scipy.special import log_expit, log_softmax

from linclass_core.cross_entropy import SigmoidLoss, SoftmaxLoss


@pytest.mark.parametrize("margin", [-1e6, -800, -40, -1, 0, 1e-9, 1, 40, 600])
def test_the_sigmoid_loss_keeps_its_digits_at_any_margin(margin):
    loss = SigmoidLoss(np.array([0, 1]))
    A = np.array([[-margin, margin]], dtype=float)
    assert loss.value(A, loss.outputs(A)) == pytest.approx(-2 * log_expit(margin), rel=1e-14, abs=0)


@pytest.mark.parametrize("scale", [0, 1, 50, 1e6])
def test_the_softmax_loss_is_exact_where_probabilities_underflow(scale):
    labels = np.arange(12) % 4
    loss = SoftmaxLoss(labels)
    A = scale * np.random.default_rng(0).normal(size=(4, 12))
    expected = -log_softmax(A, axis=0)[labels, np.arange(12)].sum()
    assert loss.value(A, loss.outputs(A)) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize("margin", [1e-9, 1, 20, 40, 600])
def test_the_softmax_loss_keeps_its_digits_near_a_perfect_fit(margin):
    loss = SoftmaxLoss(np.arange(3))
    A = margin * np.eye(3)
    expected = 3 * np.log1p(2 * np.exp(-margin))
    assert loss.value(A, loss.outputs(A)) == pytest.approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("margin", [1, 20, 40, 600])
def test_the_softmax_gradient_keeps_its_digits_near_a_perfect_fit(margin):
    loss = SoftmaxLoss(np.arange(3))
    residuals, _ = loss.derivatives(loss.outputs(margin * np.eye(3)))
    wrong = 1 / (np.exp(margin) + 2)
    assert residuals == pytest.approx(wrong * (1 - 3 * np.eye(3)), rel=1e-14, abs=0)
