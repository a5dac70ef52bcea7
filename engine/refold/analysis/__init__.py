"""From a document to its findings. Only this package joins languages to learners."""
