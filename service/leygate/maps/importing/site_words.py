"""The words that Sectors Without Number writes, in each of its languages, as `cells.key` gives them."""

from leygate.maps.importing.cells import key


def _keys(words: str) -> tuple[str, ...]:
    return tuple(key(word) for word in words.split(","))


NAME = _keys("Name, Namn, Nazwa, Nom, שם")
ENTITY_TYPE = _keys("Entity Type, Enhetstyp, Itemtyp, Typ Bytu, Type d'entités, סוג ישות")
LOCATION = _keys("Location, Endroit, Ort, Plats, Położenie, מיקום")
PARENT = _keys("Parent, Förälder, Mutterobjekt, Rodzic, אם")
CHILDREN = _keys("Children, Barn, Dzieci, Enfant, Kinder, ילדים")
NEIGHBOURS = _keys("Neighbors, Grannar, Nachbarn, Sąsiedzi, Voisins, שכנים")
POPULATION = _keys("Population, Befolkning, Bevölkerung, Población, Populacja, Население, אוכלוסיה")
TECH_LEVEL = _keys("""Tech Level, Niveau de technologie, Nivel Tecnológico, Poziom Technologiczny, Technologieniveau,
    Teknologinivå, Технологический уровень, רמה טכנולוגית""")
# What a population starts with where nobody lives. Older exports hold the key `failed`, and a GM may type anything.
NOBODY = _keys("""failed, population.failed, none, uninhabited, Colonia fracasada, Colonie avortée,
    Gescheiterte Kolonie, Misslyckad koloni, Upadła kolonia, Неудачная колонизация, מושבה שכשלה""")

# Singular in the Entity Type column, and plural in the name of a list's file.
_KINDS = {
    "system": "System, Systems, Star, Systeme, Système, Systèmes, Sistema, Sistemas, Systemy, מערכת, מערכות",
    "blackHole": """Black Hole, Black Holes, Schwarzes Loch, Schwarze Löcher, Trou noir, Trous noirs, Agujero Negro,
        Agujeros Negros, Czarna Dziura, Czarne Dziury, Svart hål, Svarta hål, חור שחור, חורים שחורים""",
    "planet": "Planet, Planets, Planeten, Planète, Planètes, Planeta, Planetas, Planety, Planeter, כוכב לכת, כוכבי לכת",
    "asteroidBelt": """Asteroid Belt, Asteroid Belts, Asteroidengürtel, Ceinture d'astéroïdes, Ceintures d'astéroïdes,
        Cinturón de Asteroides, Cinturones de Asteroides, Pas Asteroid, Pasy Asteroid, Asteroidbälte, Asteroidbälten,
        חגורת אסטרואידים, חגורות אסטרואידים""",
    "deepSpaceStation": """Deep Space Station, Deep Space Stations, Tiefraumstation, Tiefraumstationen,
        Station spatiale éloignée, Stations spatiales éloignées, Estación de espacio profundo,
        Estaciones de espacio profundo, Stacja Dalekokosmiczna, Stacje Dalekokosmiczne, Yttre rymdsstation,
        Yttre rymdsstationer, תחנת חלל עמוק, תחנות חלל עמוק""",
    "refuelingStation": "Refueling Station, Refueling Stations, Versorgungsstation, Versorgungsstationen",
    "note": "Note, Notes, Notiz, Notizen, Nota, Notas, Notatka, Notatki, Anteckning, Anteckningar, הערה, הערות",
    "sector": "Sector, Sektor, Secteur, גיזרה",
}
KINDS = {word: kind for kind, words in _KINDS.items() for word in _keys(words)}
