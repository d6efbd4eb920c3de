"""Why training stopped, in each language of the reports."""

from lda_cli.core.wording import Phrase

PLATEAU = Phrase("the sampler reached a plateau", "采样已趋于平稳")
AS_ASKED = Phrase("the sampler ran the iterations that the settings ask for", "采样已达到设置的迭代次数")
LIMIT = Phrase("the sampler reached its limit", "采样已达到迭代上限")
ADAPTED = Phrase("the sampler had adapted the earlier topics", "采样已在原有主题上完成调整")
FOLDED_IN = Phrase("the new documents were folded in", "新文档已并入模型")
DECOMPOSED = Phrase("the decomposition was complete", "分解已完成")


def after(reason: Phrase, iterations: int) -> Phrase:
    return Phrase(f"{reason.en} after {iterations} iterations", f"{reason.zh}（共 {iterations} 次迭代）")


def undone(number: int) -> Phrase:
    return Phrase(f"pass {number} no longer helped and was undone", f"第 {number} 轮细化没有改善，已撤销")


def converged(tolerance: float) -> Phrase:
    return Phrase(
        f"the passes converged: the change fell below convergence_tol ({tolerance:g})",
        f"细化已收敛，变化小于 convergence_tol（{tolerance:g}）",
    )


def capped(passes: int) -> Phrase:
    return Phrase(f"the passes reached max_iter ({passes})", f"细化已达到 max_iter（{passes}）")


def joined(reasons: list[Phrase]) -> Phrase:
    given = [reason for reason in reasons if reason.en]
    return Phrase(", and ".join(reason.en for reason in given), "；".join(reason.zh for reason in given))
