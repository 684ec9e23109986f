"""What a user would write in place of `nnviz cluster`: python users_script.py FILE OUT."""

import sys

import fastersom
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

frame = pd.read_csv(sys.argv[1])
numbers = frame.select_dtypes("number")
data = ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy("float32")
side = min(40, round((5 * len(data) ** 0.5) ** 0.5))  # as many units as nnviz takes
som = fastersom.SOM(side, side, random_state=0, device="cpu").fit(data)
cuts = [KMeans(k, random_state=0).fit_predict(som.weights_)[som.labels_] for k in range(2, 11)]
frame["cluster"] = max(cuts, key=lambda labels: silhouette_score(data, labels, sample_size=2000, random_state=0))
frame.to_csv(sys.argv[2], index=False)
