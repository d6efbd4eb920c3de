"""Generated text with planted themes, and readers for a run's outputs."""

import csv
import json
import random
from datetime import datetime, timedelta
from pathlib import Path

import pytest

CORPORA = Path(__file__).parent.parent.parent / "shared" / "corpora"
needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="the public corpora are not here")

_ENGLISH = {
    "delivery": "parcel courier delivery tracking warehouse driver doorstep package shipment depot van postcode",
    "billing": "invoice refund payment charge receipt discount coupon subscription tax bank fee wallet",
    "login": "password login username verification captcha browser session token profile lockout reset authenticator",
    "battery": "battery charger cable voltage socket adapter overheating plug watt drain lithium standby",
    "food": "pizza noodle soup salad cheese sauce bread rice dessert chicken pepper garlic",
    "travel": "flight airport luggage passport hotel runway pilot cabin ticket terminal visa seat",
    "garden": "tulip compost shovel hedge lawn seedling orchard blossom weed trellis soil greenhouse",
    "music": "guitar piano violin drum melody chorus concert trumpet rhythm album orchestra flute",
}
_CHINESE = {
    "delivery": "快递 物流 包裹 仓库 配送 发货 签收 运费 驿站 司机 地址 延误",
    "billing": "发票 退款 付款 账单 折扣 优惠券 银行 余额 扣费 金额 收据 会员",
    "login": "密码 登录 账号 验证码 浏览器 注册 短信 绑定 冻结 邮箱 昵称 头像",
    "battery": "电池 充电器 电压 插座 发热 续航 电量 待机 插头 耗电 电源 接口",
    "food": "米饭 面条 饺子 鸡肉 辣椒 豆腐 味道 蔬菜 牛肉 甜点 酱油 火锅",
}
THEMES = {name: words.split() for name, words in _ENGLISH.items()}
THEMES_ZH = {name: words.split() for name, words in _CHINESE.items()}
FOUR_THEMES = ("delivery", "billing", "login", "battery")

EVERY_PARAMETER = """\
model: {n_topics: 20, alpha: 0.1, beta: 0.01, max_iter: 20, convergence_tol: 1e-3, random_state: 42}
data:
  input_path: ./data/raw_texts.txt
  output_path: ./output/topics.json
  vocab_path: ./output/vocab.pkl
  stopwords_path: ./config/stopwords.txt
runtime: {batch_size: 10000, use_gpu: false, log_level: INFO}
postprocess: {top_words_per_topic: 10, min_topic_prob: 0.05}
"""


def planted_rows(count=400, themes=FOUR_THEMES, *, seed=0, language="en", length=12, first_id=1, days=180):
    """Rows of id, text, theme, time and region. Themes take turns; repeat a name to make that theme larger."""
    rng = random.Random(seed)
    vocabulary, space = (THEMES_ZH, "，") if language == "zh" else (THEMES, " ")
    rows = []
    for row in range(count):
        theme = themes[row % len(themes)]
        words = rng.choices(vocabulary[theme], [1 / (rank + 3) for rank in range(len(vocabulary[theme]))], k=length)
        time = datetime(2024, 1, 1) + timedelta(seconds=row * days * 86400 // count)
        region = rng.choice(["north", "south", "west"])
        rows.append({"id": f"T{first_id + row}", "text": space.join(words), "theme": theme, "time": str(time)})
        rows[-1]["region"] = region
    return rows


def planted_texts(count=400, themes=FOUR_THEMES, **options):
    return [row["text"] for row in planted_rows(count, themes, **options)]


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def theme_of(topic):
    """The planted theme that most of a topics.json record's top words come from."""
    words = {part for word in topic["top_words"] for part in word.split("_")}
    return max(THEMES, key=lambda theme: len(words & {*THEMES[theme], *THEMES_ZH.get(theme, ())}))


def ids_by_theme(folder):
    return {theme_of(topic): topic["topic_id"] for topic in read_json(folder / "topics.json")}


def outputs_of(folder):
    """The published files' bytes, but for those that say when or how fast they were made."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in ("run.json", "topics.xlsx"))
    names = (path.relative_to(folder).as_posix() for path in files)
    return {name: (folder / name).read_bytes() for name in names if not name.startswith((".lda/", "logs/"))}


def fill_review(workbook, saved_as, cells):
    """Type {topic id: {column: value}} into the Review sheet."""
    import openpyxl

    book = openpyxl.load_workbook(workbook)
    header, *rows = book["Review"].iter_rows()
    columns = [cell.value for cell in header]
    for row in rows:
        for column, value in cells.get(row[0].value, {}).items():
            row[columns.index(column)].value = value
    book.save(saved_as)
    return saved_as
