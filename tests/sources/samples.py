"""Model-written rows, and ways to save them."""

import csv
import io

ENGLISH = [
    "The parcel arrived late, and the box was crushed",
    "I cannot log in after the update",
    'She said "never again" and left; so did I',
    "Refund still missing after two weeks",
    "The app crashes when I open the camera",
]
CHINESE = [
    "快递太慢了，等了一个星期",
    "更新以后无法登录",
    "退款两周还没有到账",
    "客服态度很好，问题解决了",
    "打开相机就闪退",
]
TRADITIONAL = ["快遞太慢了，等了一個星期～", "更新以後無法登入", "退款兩週還沒有到帳", "客服態度很好，問題解決了"]
JAPANESE = [
    "荷物が届くのが遅すぎます。",
    "更新してからログインできない",
    "返金がまだ届いていません①",
    "対応がとても丁寧でした",
]
WESTERN = ["The café was closed, and I don’t know why", "Die Lieferung kam zu spät – schöne Grüße", "It cost €6"]
NUMBERS = ["1", "2", "3", "4", "5"]


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **({"lineterminator": "\n"} | options)).writerows(rows)
    return text.getvalue()


def table(texts, name="remarks"):
    """Rows under a header that has no familiar name."""
    return [["ticket", name, "stars"], *([f"T-{number}", text, number % 5] for number, text in enumerate(texts))]


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
