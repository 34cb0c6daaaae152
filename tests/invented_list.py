"""A list in the layout of the series' own, with invented rows."""

HEADINGS = {
    "aircrafts": "service,aircraft,year in,year out,cost S,cost M,cost L,role,bonus",
    "pilots": "service,pilot,aircraft",
    "campaigns": "name,year,service,level,days short,so short,days medium,so medium,days long,so long,squad short",
    "allowed": "campaign,year,service,aircraft,nb fixed,nb max",
    "campaign costs": "campaign,year,service,aircraft,cost",
    "forbidden": "campaign,year,service,aircraft",
}
LYNX, LYNX_M, OX, MAST = 'Lynx-2 "Tuft"', 'Lynx-2M "Tuft B"', "Ox-7/8 \u201cYoke\u201d", 'P-1/2 "Tall Mast"'
THAW = "Miller\u2019s thaw"
USUAL = {
    "aircrafts": [
        ["Red", LYNX, 1971.0, 1989.0, -2.0, -3.0, -5.0, "fighter", ""],
        ["Red", LYNX_M, 1977.0, 1989.0, 0.0, 0.0, 0.0, "Fighter-Bomber", ""],
        ["Red", OX, 1981.0, 1989.0, 3.0, 5.0, 7.0, "electronic warfare", ""],
        ["Red", MAST, 1966.0, 1989.0, 0.0, 0.0, 0.0, "GCI", ""],
    ],
    "pilots": [["Red", "Flint 1", LYNX], ["Red", "Slate 2", LYNX_M], ["Red", "Chalk 3/4", OX], ["Red", "Höhe", MAST]],
    "campaigns": [[THAW, 1983.0, "*", 2.0, 3.0, 14.0, "", "", 8.0, 31.0]],
}


def tabs(**more):
    more = {tab.replace("_", " "): rows for tab, rows in more.items()}
    return {
        tab: [["boardgame", *headings.split(",")], *(["FL", *row] for row in USUAL.get(tab, []) + more.get(tab, []))]
        for tab, headings in HEADINGS.items()
    }
