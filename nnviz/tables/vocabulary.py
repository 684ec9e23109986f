"""What a column's name says about it, in English and Indonesian."""

import re


def words_of(name: str) -> str:
    """In lower case and set apart, as the patterns below expect: "CustomerID" is "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.replace("%", " percent "))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def is_whole_amount(words: str) -> bool:
    return bool(WHOLE_AMOUNT.search(words) and not FRACTIONAL.search(words))


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({words})\b")


_PERSONS = (
    "student|pupil|respondent|responden|participant|subject|patient|customer|client|member|employee|user|person"
    "|account|invoice|ticket|sample|sampel|specimen|record|case|serial"
)
# These may also be counts: "siswa" is one pupil or many.
_PERSONS_OR_COUNTS = "siswa|mahasiswa|pasien|pelanggan|nasabah|karyawan|anggota|order|product|item|store|transaction"
_THINGS = f"{_PERSONS}|{_PERSONS_OR_COUNTS}|cust|emp|object|movie|geo|station|peserta"
CODE = re.compile(
    r"^(id|kode|kd|nomor|nomer)\b|(?<!of )\b(id|code|kode)( number| no)?$|^(id|kd|kode)(prov|kab|kec|desa)\w*$"
    rf"|^({_THINGS}) ?(id|key|no|nr)$|^no (responden|sampel|peserta)$"
    r"|\b(nik|nim|nip|npm|nis|nisn|nrp|npsn|npwp|ktp|kodepos|zip|zipcode|postcode|fips|isbn|uuid|ean|upc|barcode|ssn)$"
    r"|^(nik|nim|nip|npm|nis|nisn|nrp|zip|fips|isbn)\b|^sku( no| number)?$|\biso ?(num|numeric|n3|3n|3166.*)$|\bm49\b"
    r"|^no (hp|telp|wa|urut|kk|rek|rekening|induk|faktur)$|^(phone|telepon)$"
    r"|^(phone|serial|account|row|case|invoice) (number|num|no)$"
)
COUNTER = re.compile(r"^(|no|nr|num|number|index|idx|row|rownames|obs|unnamed \d+)$|\b(no|nr|number)$")
# One of these is an ID where its values tell the rows apart. Counts go by the plural.
INDIVIDUAL = re.compile(f"^({_PERSONS})$|^({_THINGS}) ?(num|number)$")
# Under these, the values must look like IDs too.
MAYBE_INDIVIDUAL = re.compile(f"^no (?!of )|^({_PERSONS_OR_COUNTS}|hp|mobile|wa|telp)$")
PERIOD = re.compile(
    r"^(month|bulan|date|tanggal|quarter|triwulan|kuartal|semester|smt|week|minggu|period|periode|wave)( ke| data)?$"
)
DATE = _any_word("date|tanggal|tgl|timestamp|datetime|dob|dt|birthday|birthdate|joined|created|updated")
YEAR = _any_word("year|yr|tahun|thn")
_AXIS = r"(koordinat|coord\w*|utm) {0}|{0} (koordinat|coord\w*|utm)"
LATITUDE = _any_word(f"lat|latitude|lintang|northing|{_AXIS.format('y')}")
LONGITUDE = _any_word(f"lon|lng|long(?! (?!deg|wgs)[a-z]{{3}})|longitude|bujur|easting|{_AXIS.format('x')}")
_CLASSES = "class|label|labels|target|species|variety|cultivar|cluster|diagnosis|outcome|kelas|klasifikasi|klaster"
CLASS = re.compile(rf"^({_CLASSES})\b|\b({_CLASSES})$|^(churn|survived|exited)$")
GROUP = re.compile(r"^(group|type|category|region|channel|kelompok|kategori|jenis|wilayah)$")
AGE = _any_word("age|usia|umur")
AMOUNT = _any_word(r"size|count|total|of|jumlah|banyak|(class|kelas) (\d+|[ivx]+)")  # "Kelas 7" counts its pupils
_MONEY = "prices?|harga|cost|biaya|fare|fee|tarif|rent|msrp|amount|spend|spent|spending|payment|bill|belanja|tagihan"
PRICE = _any_word(_MONEY)
# Under these, 1985 is no year and 200512 no month.
QUANTITY = _any_word(
    f"{_MONEY}|income|balance|saldo|weight|berat|mass|length|height|depth|elevation|altitude|ketinggian|area|luas"
    "|distance|jarak|calories|kalori|kcal|rainfall|hujan|score|skor|rating|points|kg|km|mm|cc"
)
WHOLE_AMOUNT = _any_word(
    "jumlah|jml|banyaknya|penduduk|populasi|jiwa|orang|rp|rupiah|idr|harga|gaji|upah|pendapatan|pengeluaran|biaya|omzet"
    "|population|inhabitants|residents|households|visitors|count|number of|salary|sales|revenue|penjualan"
)
# A name with one of these may well have three decimals, whatever it counts.
FRACTIONAL = _any_word(
    "percent|persen|persentase|pct|rate|laju|ratio|rasio|index|indeks|share|proporsi|growth|pertumbuhan|rata|mean|avg"
    "|average|log|ln|score|skor|scaled|norm|ribu|ribuan|juta|miliar|milyar|triliun|thousands?|millions?|billions?|mn|bn"
    "|k|m|000|cells?|blood"
)
# What heads a column of rows' names, and so is no row's name itself.
HEADING = re.compile(
    r"^((sample|sampel|site|station|country|negara|provinsi|province|region|wilayah|kecamatan|kabupaten|species|subject"
    r"|respondent?|student|siswa|product|item|wavelength|gene|time|date|tanggal|year|tahun|city|kota|desa"
    r"|kabupaten kota|treatment|perlakuan|dose|dosis|compound|strain)( name| id| no)?"
    r"|name|nama( .+)?|id|label)$"
)
CONCENTRATION = re.compile(r"(?i)(?<![a-z])(pp[mbt]|[mµμun](g|mol|eq) ?[/_] ?(m?l|k?g|m3|m³)|g/t)(?![a-z])")
# A unit typed after a number. Most single letters are left out, since they are also flags, grades and multipliers.
TYPED_UNIT = (
    r"(?i:[km]?g|gr|gram|ton|lbs?|[kcm]m|meter|ml|liter|ha|°[cf]?|kwh|years?|days?|tahun|thn|hari|jam|menit|orang)"
)
UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[%‰°$€£].{0,8}|\S{1,6} ?/ ?\S{1,6}|[kcmnµμud]?(g|m|l|s|w|v|a|j|pa|hz|mol|wh)[23²³]?"
    r"|pp[mbt]|wt ?%|hpa|bar|psi|ntu|psu|ha|t|tons?|lbs?|ft|in|h|hr|min|sec|deg ?[cf]?|[cfk]|kcal|mph|rpm|bpm|mmhg"
    r"|years?|days?|percent"
    r"|rp|usd|eur|idr|persen|tahun|hari|jam|menit|jiwa|orang|units?|satuan|buah|ekor|(ribu|juta|miliar)( \w+)?"
)
