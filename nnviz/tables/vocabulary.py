"""What a column's name says about it, in English and Indonesian."""

import re


def words_of(name: str) -> str:
    """In lower case and set apart, as the patterns below expect: "CustomerID" is "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.replace("%", " percent "))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({words})\b")


CODE = re.compile(
    r"^(id|kode|kd|nomor|nomer)\b|(?<!of )\b(id|code|kode)( number| no)?$"
    r"|^(customer|user|cust|order|product|student|patient|employee|item)id$"
    r"|\b(nik|nim|nip|npm|nis|nisn|nrp|npsn|npwp|ktp|kodepos|zip|zipcode|postcode|fips|isbn|uuid|ean|upc|barcode|ssn)$"
    r"|^(nik|nim|nip|npm|nis|nisn|nrp|zip|fips|isbn)\b|^sku( no| number)?$|\biso ?(num|numeric|n3|3n|3166.*)$|\bm49\b"
    r"|^(no (hp|telp|wa|urut|kk|rek|rekening|induk|faktur)|phone|telepon)$"
    r"|^((phone|serial|account|row|case|invoice) (number|no))$"
)
COUNTER = re.compile(r"^(|no|nr|num|number|index|idx|row|rownames|obs|unnamed \d+)$|\b(no|nr|number)$")
# One of these is an ID where its values tell the rows apart. Counts go by the plural.
INDIVIDUAL = re.compile(
    r"^(student|pupil|respondent|responden|participant|subject|patient|customer|client|member|employee|user|person"
    r"|account|invoice|ticket|sample|specimen|record|case|serial)$"
)
# These may also be counts ("siswa" is one pupil or many), so their values must look like IDs.
MAYBE_INDIVIDUAL = re.compile(
    r"^no (?!of )|^(siswa|mahasiswa|pasien|pelanggan|nasabah|karyawan|anggota|order|product|item|store|transaction)$"
)
PERIOD = re.compile(
    r"^(month|bulan|date|tanggal|quarter|triwulan|kuartal|semester|smt|week|minggu|period|periode|wave)( ke| data)?$"
)
DATE = _any_word("date|tanggal|tgl|timestamp|datetime|dob|dt|birthday|birthdate|joined|created|updated")
YEAR = _any_word("year|yr|tahun|thn")
LATITUDE = _any_word("lat|latitude|lintang|northing")
LONGITUDE = _any_word("lon|lng|long|longitude|bujur|easting")
_CLASSES = "class|label|labels|target|species|variety|cultivar|cluster|diagnosis|outcome|kelas|klasifikasi|klaster"
CLASS = re.compile(rf"^({_CLASSES})\b|\b({_CLASSES})$|^(churn|survived|exited)$")
GROUP = re.compile(r"^(group|type|category|region|channel|kelompok|kategori|jenis|wilayah)$")
AGE = _any_word("age|usia|umur")
AMOUNT = _any_word("size|count|total|of|jumlah|banyak")
PRICE = _any_word("prices?|harga|cost|biaya|fare|fee|tarif|rent|msrp")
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
    r"|respondent?|student|siswa|product|item|wavelength|gene|time|date|tanggal|year|tahun)( name| id| no)?"
    r"|name|nama( .+)?|id|label)$"
)
CONCENTRATION = re.compile(r"(?i)(?<![a-z])(pp[mbt]|[mµμun](g|mol|eq) ?[/_] ?(m?l|k?g|m3|m³)|g/t)(?![a-z])")
UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[%‰°$€£].{0,8}|\S{1,6} ?/ ?\S{1,6}|[kcmnµμud]?(g|m|l|s|w|v|a|j|pa|hz|mol|wh)[23²³]?"
    r"|pp[mbt]|wt ?%|hpa|bar|psi|ntu|psu|ha|t|tons?|lbs?|ft|in|h|hr|min|sec|deg ?[cf]?|[cfk]|kcal|mph|rpm|bpm|mmhg"
    r"|years?|days?|percent"
    r"|rp|usd|eur|idr|persen|tahun|hari|jam|menit|jiwa|orang|units?|satuan|buah|ekor|(ribu|juta|miliar)( \w+)?"
)
